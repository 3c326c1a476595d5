<!-- The field that wikitext is typed in. While a link is being typed, titles take the toolbar's place. -->
<script lang="ts">
  import { useRoom } from '$lib/room/room.svelte';
  import { finder } from '$lib/search/match';
  import { applyMarkup, completeLink, linkBeingTyped } from './markup';
  import { fetchList } from './requests';
  import { useSubjects } from './subjects.svelte';
  import Toolbar from './Toolbar.svelte';
  import { watch } from './watch.svelte';

  let { text = $bindable() }: { text: string } = $props();

  const MOST_OF_EACH = 5;

  const room = useRoom();
  const subjects = useSubjects();
  const id = $props.id();
  let field = $state<HTMLTextAreaElement>();
  let typed = $state<string>();
  let place = $state(0);

  const findSubject = $derived(finder(subjects.all, ({ name, title }) => [name, title]));
  const pages = watch(
    room,
    () => {
      const start = typed;
      return start ? async () => ({ start, ...(await fetchList(room, 'pages', start)) }) : undefined;
    },
    100,
  );
  const titles = $derived.by(() => {
    if (!typed || !pages.value) return [];
    const found = [pages.value.entries, findSubject(pages.value.start)].flatMap((it) =>
      it.slice(0, MOST_OF_EACH).map(({ title }) => title),
    );
    return found.filter((title, index) => found.indexOf(title) === index);
  });

  function oninput() {
    typed = field && linkBeingTyped(field);
    place = 0;
  }

  function choose(title: string | undefined) {
    if (field && typed && title) completeLink(field, typed, title);
    typed = undefined;
  }

  function onkeydown(event: KeyboardEvent) {
    if (['ArrowLeft', 'ArrowRight', 'Home', 'End', 'Escape'].includes(event.key)) typed = undefined;
    if (titles.length === 0 || event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      place = (place + step + titles.length) % titles.length;
      document.getElementById(`${id}-${place}`)?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    } else if (event.key === 'Enter' || event.key === 'Tab') choose(titles[place]);
    else return;
    event.preventDefault();
  }

  const dismiss = () => (typed = undefined);
</script>

<div class="source">
  <div class="strip">
    <div style:visibility={titles.length > 0 ? 'hidden' : undefined}>
      <Toolbar onmarkup={(markup) => field && applyMarkup(field, markup)} />
    </div>
    <div {id} role="listbox" aria-label="Titles" hidden={titles.length === 0}>
      {#each titles as title, index (title)}
        <button
          type="button"
          id="{id}-{index}"
          class="quiet"
          role="option"
          aria-selected={index === place}
          onmousedown={(event) => event.preventDefault()}
          onclick={() => choose(title)}
        >
          {title}
        </button>
      {/each}
    </div>
  </div>
  <textarea
    aria-label="Wikitext"
    aria-autocomplete="list"
    aria-controls={id}
    aria-activedescendant={titles.length > 0 ? `${id}-${place}` : undefined}
    placeholder="Type [[ and a few letters to link to a page, a character, a quest, a place or the library."
    bind:this={field}
    bind:value={text}
    {oninput}
    {onkeydown}
    onclick={dismiss}
    onblur={dismiss}></textarea>
</div>

<style>
  .strip {
    position: sticky;
    top: var(--header);
    background: var(--paper);
  }

  [role='listbox'] {
    position: absolute;
    inset: 0;
    display: flex;
    flex-wrap: wrap;
    align-content: start;
    overflow-y: auto;
    scrollbar-width: none;
  }

  [role='option'] {
    text-align: left;
  }

  [aria-selected='true'] {
    --fill: var(--accent-wash);
  }

  textarea {
    display: block;
    height: max(14rem, var(--pane) - var(--touch));
    font:
      1rem / 1.5 ui-monospace,
      monospace;
  }
</style>
