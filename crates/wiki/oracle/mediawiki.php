<?php
// Has a real MediaWiki import an export and render every page of it, in a wiki that is made for the one run.
//
//     php mediawiki.php EXPORT.xml > results.json
//
// MEDIAWIKI names its folder, if that is not Debian's. The seconds are CPU time, without start-up.

use MediaWiki\MediaWikiServices;

$home = getenv('MEDIAWIKI') ?: '/usr/share/mediawiki';
$export = realpath($argv[1]);
$folder = sys_get_temp_dir() . '/mediawiki-' . bin2hex(random_bytes(6));
mkdir($folder);
register_shutdown_function(fn () => exec('rm -r ' . escapeshellarg($folder)));

$install = [PHP_BINARY, "$home/maintenance/install.php", '--dbtype=sqlite', "--dbpath=$folder", "--confpath=$folder",
    '--scriptpath=/', '--extensions=ParserFunctions,CategoryTree', '--pass=' . bin2hex(random_bytes(12)),
    'Ombrevale Wiki', 'Admin'];
exec(implode(' ', array_map('escapeshellarg', $install)), $output, $status);
$status === 0 or exit(fwrite(STDERR, implode("\n", $output)));
$settings = '$wgNamespacesWithSubpages[NS_MAIN] = true; $wgRestrictDisplayTitle = false; $wgPingback = false;';
file_put_contents("$folder/LocalSettings.php", $settings, FILE_APPEND);

define('MW_CONFIG_FILE', "$folder/LocalSettings.php");
require_once "$home/maintenance/Maintenance.php";

function cpu_seconds(): float {
    $used = getrusage();
    return $used['ru_utime.tv_sec'] + $used['ru_stime.tv_sec'] + ($used['ru_utime.tv_usec'] + $used['ru_stime.tv_usec']) / 1e6;
}

class Oracle extends Maintenance {
    public function __construct() {
        parent::__construct();
        $this->addArg('export', 'A MediaWiki XML export');
    }

    public function execute() {
        $services = MediaWikiServices::getInstance();
        $importer = $services->getWikiImporterFactory()->getWikiImporter(new ImportStreamSource(fopen($GLOBALS['export'], 'r')));
        $importer->setUsernamePrefix('imported', false);
        // Loads the messages and the parser, which belongs to start-up.
        $services->getParser()->parse("== a ==\n[[b]] {{c}}", Title::newMainPage(), ParserOptions::newFromAnon())->getText();
        $start = cpu_seconds();
        $importer->doImport();
        DeferredUpdates::doUpdates();
        $results = ['generator' => 'MediaWiki ' . MW_VERSION, 'import_seconds' => cpu_seconds() - $start, 'render_seconds' => 0];

        foreach ($this->getDB(DB_PRIMARY)->select('page', '*', 'page_id > 1', __METHOD__, ['ORDER BY' => 'page_id']) as $row) {
            $title = Title::newFromRow($row);
            $content = $services->getRevisionLookup()->getRevisionByTitle($title)->getContent('main');
            $start = cpu_seconds();
            $parsed = $services->getContentRenderer()->getParserOutput($content, $title, null, ParserOptions::newFromAnon());
            $html = $parsed->getText(['allowTOC' => false, 'enableSectionEditLinks' => false, 'unwrap' => true]);
            $results['render_seconds'] += cpu_seconds() - $start;
            $links = [];
            foreach ($parsed->getLinks() as $namespace => $names) {
                foreach (array_keys($names) as $name) {
                    $links[] = Title::makeTitle($namespace, $name)->getPrefixedText();
                }
            }
            $results['pages'][$title->getPrefixedText()] = [
                'html' => trim(preg_replace(['/<!--.*?-->/s', '/ (href|title|rel|data-[\w-]+)="[^"]*"(?=[^<>]*>)/'], '', $html)),
                'display_title' => html_entity_decode(strip_tags($parsed->getDisplayTitle()), ENT_QUOTES | ENT_HTML5),
                'redirect' => $content->getRedirectTarget()?->getPrefixedText(),
                'categories' => array_map(fn ($name) => strtr($name, '_', ' '), $parsed->getCategoryNames()),
                'links' => $links,
                'revisions' => $services->getRevisionStore()->countRevisionsByPageId($this->getDB(DB_PRIMARY), $row->page_id),
            ];
        }
        echo json_encode($results, JSON_PRETTY_PRINT | JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_SLASHES), "\n";
    }
}

$maintClass = Oracle::class;
require_once RUN_MAINTENANCE_IF_MAIN;
