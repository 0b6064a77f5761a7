"""Reads a corpus's folder, a vocabulary and a list of sites."""

import json
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from w3lib.encoding import html_to_unicode

from extraction.errors import MoyooshiError
from extraction.limits import MAX_PAGE_BYTES
from extraction.page import TEXT, Page, build_page
from extraction.parsing import parse_html
from moyooshi.corpus.labels import CorpusError, Label, LabelledTexts, optional_text, parse_label

# Ten times a vocabulary of three thousand events, and far above any page's label.
MAX_FILE_BYTES = 20 * 2**20
_VOCABULARY_ROLES = {"name": "name", "when": "date", "venue": "venue", "notes": "notes"}


@dataclass(frozen=True, slots=True, eq=False)
class LabelledPage:
    name: str
    html: bytes
    label: Label
    # (role, text) for each of the page's text nodes, in reading order.
    texts: LabelledTexts

    @property
    def site(self) -> str:
        return site_of(self.name)


def site_of(page_name: str) -> str:
    return page_name.partition("--")[0].casefold()


def load_pages(folder: Path, exclude_sites: Collection[str] = ()) -> list[LabelledPage]:
    """In order of name. The files of an excluded site are never opened."""
    try:
        files = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise CorpusError(f"the corpus {folder} cannot be read: {error.strerror}") from error
    excluded = set(map(site_of, exclude_sites))
    files = [path for path in files if site_of(path.stem) not in excluded]
    labels = {path.stem: path for path in files if path.suffix.lower() == ".json"}
    pages = {path.stem: path for path in files if path.suffix.lower() in (".html", ".htm")}
    for name in sorted(labels.keys() ^ pages.keys()):
        present, lacking = (labels[name], "page") if name in labels else (pages[name], "label")
        raise CorpusError(f"{present} has no {lacking} beside it: each NAME.html needs a NAME.json")
    if not labels:
        beyond = " outside the excluded sites" if excluded else ""
        raise CorpusError(f"{folder} holds no labelled page (NAME.html with NAME.json){beyond}")
    return [_load_page(pages[name], labels[name]) for name in sorted(labels)]


def load_vocabulary(path: Path) -> LabelledTexts:
    """(role, text) for each field of a JSONL file of events."""
    texts = []
    for number, line in enumerate(_read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            fields = _parse_json(line)
            if not isinstance(fields, dict) or not fields.keys() & _VOCABULARY_ROLES:
                raise CorpusError(f"each line must be an object with any of {', '.join(_VOCABULARY_ROLES)}")
            texts += [(role, text) for key, role in _VOCABULARY_ROLES.items() if (text := optional_text(fields, key))]
        except CorpusError as error:
            raise CorpusError(f"{path}, line {number}: {error}") from None
    if not texts:
        raise CorpusError(f"the vocabulary {path} is empty")
    return tuple(texts)


def load_sites(path: Path) -> set[str]:
    """A site a line; # opens a comment."""
    return {site for line in _read_text(path).splitlines() if (site := line.partition("#")[0].strip())}


def _load_page(page_file: Path, label_file: Path) -> LabelledPage:
    html, label_text = _read_bytes(page_file, MAX_PAGE_BYTES), _read_text(label_file)
    try:
        label = parse_label(_parse_json(label_text))
        page = build_page(parse_html(html, label.url), whole_menus=True)
        return LabelledPage(page_file.stem, html, label, _with_roles(page, label))
    except MoyooshiError as error:
        raise CorpusError(f"{label_file}: {error}") from None


def _with_roles(page: Page, label: Label) -> LabelledTexts:
    """A label quotes texts and not nodes, so nodes that say the same all take that text's commonest role."""
    # A label may also quote what the extractor passes over, such as the readings in <rt>.
    quotable = {_as_quoted(text) for text in (*(node.text for node in page.texts), *page.document.itertext())}
    roles: dict[str, Counter[str]] = defaultdict(Counter)
    for number, event in enumerate(label.events, 1):
        for role, text in (*event.texts, *event.context):
            if (quoted := _as_quoted(text)) not in quotable:
                raise CorpusError(
                    f'event {number}: "{text[:40]}" is not a text node of the page; '
                    "quote the whole of the text between two tags"
                )
            roles[quoted][role] += 1
    commonest = {quoted: counts.most_common(1)[0][0] for quoted, counts in roles.items()}
    texts = (" ".join(node.text.split()) for node in page.texts if node.label == TEXT)
    return tuple((commonest.get(_as_quoted(text), "noise"), text) for text in texts)


def _as_quoted(text: str) -> str:
    """Whoever types a text again keeps neither its spaces nor its letters' widths."""
    return "".join(unicodedata.normalize("NFKC", text).split())


def _parse_json(text: str) -> object:
    try:
        return json.loads(text)
    except RecursionError:
        raise CorpusError("the JSON is nested too deeply") from None
    except ValueError as error:
        raise CorpusError(f"this is not JSON ({error})") from None


def _read_text(path: Path) -> str:
    return html_to_unicode(None, _read_bytes(path, MAX_FILE_BYTES))[1]


def _read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise CorpusError(f"{path} cannot be read: {error.strerror}") from error
    if len(content) > limit:
        raise CorpusError(f"{path} is larger than the size limit of {limit // 2**20} MiB")
    return content
