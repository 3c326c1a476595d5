<svelte:head><title>fablehowl</title></svelte:head>

<main class="page"><h1>fablehowl</h1></main>
