//! Walking an XML file, element by element, in bounded memory.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Take};

use quick_xml::{
    Error, Reader, XmlVersion,
    encoding::DecodingReader,
    escape::resolve_predefined_entity,
    events::{BytesStart, Event},
};

use super::{GM_ONLY, ReadError};
use crate::limits::LARGEST_PAGE;

/// Room for the largest page, escaped twice over as a feed has it.
const LONGEST_TEXT: usize = 8 * LARGEST_PAGE;
const DEEPEST: usize = 64;

type Result<T> = std::result::Result<T, ReadError>;

pub struct Element(BytesStart<'static>);

impl Element {
    pub fn name(&self) -> &str {
        self.0.local_name().into_inner()
    }

    pub fn attribute(&self, name: &str) -> Option<String> {
        let attribute = self.0.try_get_attribute(name).ok()??;
        Some(attribute.normalized_value(XmlVersion::Explicit1_0).ok()?.into_owned())
    }
}

enum Step {
    Open(Element),
    Close,
    End,
}

pub struct Xml<R> {
    reader: Reader<Take<DecodingReader<BufReader<R>>>>,
    buffer: Vec<u8>,
    depth: usize,
    has_gm_mark: bool,
}

impl<R: Read> Xml<R> {
    /// Reads as far as the root.
    pub fn open(file: R) -> Result<(Self, Element)> {
        let mut file = BufReader::with_capacity(1 << 16, file);
        match file.fill_buf().map_err(ReadError::Io)? {
            [] => return Err(ReadError::Empty),
            [0x1f, 0x8b, ..] | [b'B', b'Z', b'h', ..] | [b'P', b'K', 3, 4, ..] | [b'7', b'z', 0xbc, ..] => {
                return Err(ReadError::Compressed);
            }
            _ => {}
        }
        let mut reader = Reader::from_reader(DecodingReader::new(file).take(0));
        reader.config_mut().expand_empty_elements = true;
        let mut xml = Self { reader, buffer: Vec::new(), depth: 0, has_gm_mark: false };
        match xml.step(None) {
            Ok(Step::Open(root)) => Ok((xml, root)),
            Err(error @ (ReadError::Io(_) | ReadError::Truncated(_))) => Err(error),
            _ => Err(ReadError::Foreign("it is not XML".to_owned())),
        }
    }

    fn damaged(&self, cause: impl ToString) -> ReadError {
        ReadError::Damaged { at: self.reader.buffer_position(), cause: cause.to_string() }
    }

    /// Goes to the next tag, keeping the text on the way if there is somewhere to put it.
    fn step(&mut self, mut text: Option<&mut String>) -> Result<Step> {
        let mut buffer = std::mem::take(&mut self.buffer);
        let step = loop {
            buffer.clear();
            self.reader.get_mut().set_limit(LONGEST_TEXT as u64);
            let event = self.reader.read_event_into(&mut buffer);
            if self.reader.get_ref().limit() == 0 || text.as_ref().is_some_and(|it| it.len() > LONGEST_TEXT) {
                return Err(self.damaged("it has a text far longer than a page can be"));
            }
            let words = match event.map_err(|error| self.explain(error))? {
                Event::Start(_) if self.depth == DEEPEST => return Err(self.damaged("its tags are nested too deeply")),
                Event::Start(tag) => {
                    self.depth += 1;
                    break Step::Open(Element(tag.into_owned()));
                }
                Event::End(_) => {
                    self.depth -= 1;
                    break Step::Close;
                }
                Event::Eof if self.depth > 0 => return Err(ReadError::Truncated(self.reader.buffer_position())),
                Event::Eof => break Step::End,
                Event::Text(words) => words.xml10_content(),
                Event::CData(words) => words.xml10_content(),
                Event::GeneralRef(name) => match name.resolve_char_ref().map_err(|error| self.damaged(error))? {
                    Some(letter) => letter.to_string().into(),
                    None => resolve_predefined_entity(&name)
                        .ok_or_else(|| self.damaged(format!("XML has no &{};", &*name)))?
                        .into(),
                },
                Event::Comment(words) => {
                    self.has_gm_mark |= &*words == GM_ONLY;
                    continue;
                }
                _ => continue,
            };
            if let Some(text) = &mut text {
                text.push_str(&words);
            }
        };
        self.buffer = buffer;
        Ok(step)
    }

    fn explain(&mut self, error: Error) -> ReadError {
        let is_at_end = self.reader.get_mut().fill_buf().is_ok_and(<[u8]>::is_empty);
        match error {
            Error::Io(cause) if cause.kind() != ErrorKind::InvalidData => {
                ReadError::Io(io::Error::new(cause.kind(), cause))
            }
            Error::Io(_) => self.damaged("it has bytes that are not UTF-8"),
            _ if is_at_end => ReadError::Truncated(self.reader.buffer_position()),
            _ => self.damaged(error),
        }
    }

    /// The next element inside the present one, which it enters. `None` means that the present one has ended.
    pub fn child(&mut self) -> Result<Option<Element>> {
        Ok(if let Step::Open(element) = self.step(None)? { Some(element) } else { None })
    }

    fn leave(&mut self, mut text: Option<&mut String>) -> Result<()> {
        let depth = self.depth;
        while self.depth >= depth.max(1) {
            self.step(text.as_deref_mut())?;
        }
        Ok(())
    }

    /// All the text in the rest of the present element.
    pub fn text(&mut self) -> Result<String> {
        let mut text = String::new();
        self.leave(Some(&mut text))?;
        Ok(text)
    }

    pub fn skip(&mut self) -> Result<()> {
        self.leave(None)
    }

    /// Whether the GM's mark has been passed since this was last asked.
    pub fn take_gm_mark(&mut self) -> bool {
        std::mem::take(&mut self.has_gm_mark)
    }

    pub fn finish(&mut self) -> Result<()> {
        match self.step(None)? {
            Step::End => Ok(()),
            _ => Err(self.damaged("a second document follows the first")),
        }
    }
}
