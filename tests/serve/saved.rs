//! What earlier releases stored opens whole. `saved/README.md` says what the files hold.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use flate2::read::GzDecoder;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::running::{Running, output};

const GAMES: [&str; 2] = ["hoe", "fofl"];

fn versions() -> Vec<PathBuf> {
    let saved = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/serve/saved");
    (1..=fablehowl_store::VERSION).map(|version| saved.join(version.to_string())).collect()
}

struct Seat<'r> {
    running: &'r Running,
    cookie: String,
    campaign: String,
}

impl<'r> Seat<'r> {
    fn of_the_host(running: &'r Running, link: &str, game: &str) -> Self {
        let cookie = running.sign_in(link).unwrap();
        let (_, home) = running.ask("GET /api/home", &cookie, &Value::Null);
        let campaign = home["campaigns"].as_array().unwrap().iter().find(|it| it["name"] == game).unwrap();
        Self { running, cookie, campaign: campaign["id"].as_str().unwrap().to_owned() }
    }

    fn ask(&self, method: &str, path: &str, body: &Value) -> Value {
        let request = format!("{method} /api/campaigns/{}{path}", self.campaign);
        let (head, answer) = self.running.ask(&request, &self.cookie, body);
        assert!(head.contains(" 200 "), "{request}: {answer}");
        answer
    }

    fn get(&self, path: &str) -> Value {
        self.ask("GET", path, &Value::Null)
    }

    fn post(&self, path: &str, mut body: Value) -> Value {
        body["key"] = json!(rand::random::<u64>().to_string());
        self.ask("POST", path, &body)["table"].take()
    }

    fn check_ada(&self, id: &str) {
        let page = self.get(&format!("/creatures/{id}"));
        let (sheet, health) = (&page["sheet"], &page["sheet"]["card"]["health"]);
        assert_eq!((&sheet["card"]["name"], &sheet["gold"]), (&json!("Ada"), &json!(321)));
        assert_eq!(health["most"].as_i64().unwrap() - health["now"].as_i64().unwrap(), 7);
        assert_eq!((&page["story"], &page["gm_note"]), (&json!("Born under a bridge. 霧"), &json!("She is the heir.")));
        assert!(sheet.to_string().contains("Fire sword"));
        assert!(self.get("")["portraits"][id].is_string());
    }

    fn check_campaign(&self) {
        self.check_ada("ada");
        let room = self.get("");
        assert_eq!(room["seats"][0]["name"], "Ann");
        assert!(room["backdrop"].is_string() && room["place_pictures"]["harrow"].is_string());
        assert_eq!(self.get("/chat"), json!([{ "name": "Ann", "text": "Well met" }]));
        assert_eq!(self.get("/encounters")[0]["plan"]["encounter"]["foes"][0]["count"], 3);
        assert!(self.get("/journal").to_string().contains("We lit the candles."));
        assert!(self.get("/catalog").to_string().contains("Lucky spoon"));
        assert_eq!(self.get("/wiki/revisions?title=Harrow")["revisions"].as_array().unwrap().len(), 2);
        assert!(self.get("/wiki/page?title=File:Map.png")["picture"].is_string());
        assert!(self.get("/wiki/page?title=Harrow").to_string().contains("The mayor is wax."));
        assert!(!self.get("/wiki/page?title=Harrow&as=anyone").to_string().contains("wax"));

        let table = self.post("/redo", json!({ "step": room["table"]["redo"]["id"] }));
        assert_eq!(self.get("/creatures/ada")["sheet"]["gold"], 1321);
        let faces = vec![1; table["questions"][0]["asking"]["count"].as_u64().unwrap() as usize];
        let table =
            self.post("/answers", json!({ "question": table["questions"][0]["id"], "reply": { "faces": faces } }));
        assert_eq!((&table["questions"], &table["fight"]["acting"]), (&json!([]), &json!("ada")));
    }
}

#[test]
fn a_database_opens_whole_and_its_links_and_seats_still_work() {
    for saved in versions() {
        let folder = TempDir::new().unwrap();
        let mut packed = GzDecoder::new(File::open(saved.join("fablehowl.sqlite.gz")).unwrap());
        io::copy(&mut packed, &mut File::create(folder.path().join(fablehowl_store::FILE_NAME)).unwrap()).unwrap();
        let secrets: Value = serde_json::from_slice(&fs::read(saved.join("secrets.json")).unwrap()).unwrap();
        let running = Running::start(folder.path());
        for game in GAMES {
            let gm = Seat::of_the_host(&running, &format!("#{}", secrets["host"].as_str().unwrap()), game);
            gm.check_campaign();
            let ann = Seat { cookie: secrets[game]["ann"].as_str().unwrap().to_owned(), ..gm };
            assert_eq!(ann.get("/drafts/new")["name"], "Bea");
            assert_eq!(ann.get("/creatures/ada")["gm_note"], Value::Null);
        }
    }
}

/// An import reads every step of the log, so this also holds each stored event to its format.
#[test]
fn an_exported_campaign_opens_whole() {
    for saved in versions() {
        let folder = TempDir::new().unwrap();
        for game in GAMES {
            output(&["import", saved.join(format!("{game}.fablehowl")).to_str().unwrap()], folder.path());
        }
        let running = Running::start(folder.path());
        GAMES.iter().for_each(|game| Seat::of_the_host(&running, &running.link, game).check_campaign());
    }
}

#[test]
fn a_pack_and_a_character_come_into_a_new_campaign() {
    for (saved, game) in versions().iter().flat_map(|saved| GAMES.map(|game| (saved, game))) {
        let folder = TempDir::new().unwrap();
        let read = |name: &str| fs::read_to_string(saved.join(format!("{game}-{name}"))).unwrap();
        let running = Running::start(folder.path());
        let cookie = running.sign_in(&running.link).unwrap();
        running.ask("POST /api/campaigns", &cookie, &json!({ "name": game, "game": game }));
        let gm = Seat::of_the_host(&running, &running.link, game);
        let files = json!([{ "path": "embers.toml", "text": read("pack.toml") }]);
        gm.post("/library/changes", json!({ "change": { "do": "import_pack", "files": files } }));
        let arrived = gm.ask("POST", "/import", &serde_json::from_str(&read("character.json")).unwrap());
        gm.check_ada(arrived["id"].as_str().unwrap());
    }
}
