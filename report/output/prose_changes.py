"""The sections whose prose differs between two `results.json` files. None of it is quoted."""

from collections.abc import Iterator, Mapping, Sequence

from report.handout.model import Table
from report.language.formats import LANGUAGES, Language
from report.output.blocks import Block
from report.output.prose_record import PROSE, UNTRANSLATED, Record
from report.output.results import Results
from report.output.section_pairs import moved_sections, paired_sections
from report.support.text import shortened

_LANGUAGE_NAMES = {
    "tr": {"tr": "Türkçe", "en": "Turkish"},
    "en": {"tr": "İngilizce", "en": "English"},
}
_AWAITS_TRANSLATION = {"tr": "çeviri bekliyor", "en": "awaits translation"}
_LONGEST_TITLE = 100


def has_comparable_prose(old: Results, new: Results) -> bool:
    """Tell whether both files record prose for one audience. A key's holds its solutions too."""
    return PROSE in old and PROSE in new and old.get("audience") == new.get("audience")


def why_prose_is_not_compared(old: Results, new: Results, language: Language) -> str:
    """Return a sentence for two files of which at least one records prose in vain, or nothing."""
    if (PROSE in old) != (PROSE in new):
        return language.pick(
            tr="Metin karşılaştırılmadı: dosyalardan birinde metnin kaydı yok.",
            en="The prose was not compared: one of the files has no record of it.",
        )
    if PROSE in old and not has_comparable_prose(old, new):
        return language.pick(
            tr="Metin karşılaştırılmadı: iki dosya aynı okurlar için hazırlanmamış.",
            en="The prose was not compared: the two files are not for the same readers.",
        )
    return ""


def prose_changes(old: Results, new: Results, language: Language) -> Iterator[Block]:
    if not has_comparable_prose(old, new):
        return
    pick, before, after = language.pick, old[PROSE], new[PROSE]
    rows = []
    for code in LANGUAGES:
        name = language.show(_LANGUAGE_NAMES[code])
        if code in before and code in after:
            sections = before[code]["sections"], after[code]["sections"]
            changes = _section_changes(*sections, _pairs(before, after, code), language)
            rows += [[name, *change] for change in changes]
        elif code in before or code in after:
            whole = pick(tr="(bütün bölümler)", en="(all sections)")
            added = pick(tr="yalnızca yeni dosyada", en="only in the new file")
            removed = pick(tr="yalnızca eski dosyada", en="only in the old file")
            rows.append([name, whole, added if code in after else removed])
    if rows:
        yield pick(tr="**Metni değişen bölümler**", en="**Sections whose prose changed**")
        yield Table(
            pick(tr=["Dil", "Bölüm", "Değişim"], en=["Language", "Section", "Change"]), rows
        )


def shows_something_else(old: Results, new: Results) -> bool:
    """Tell whether the finished text differs in a language that both files have."""
    if not has_comparable_prose(old, new):
        return False
    before, after = old[PROSE], new[PROSE]
    return any(before[code]["shown"] != after[code]["shown"] for code in before.keys() & after)


def _pairs(before: Record, after: Record, code: str) -> dict[int, int]:
    """Pair one language's sections. A translation that is or was behind goes by its source."""
    old, new = before[code]["sections"], after[code]["sections"]
    if any(UNTRANSLATED in section for section in (*old, *new)):
        for source in (before.keys() & after.keys()) - {code}:
            old_source, new_source = before[source]["sections"], after[source]["sections"]
            if len(old_source) == len(old) and len(new_source) == len(new):
                return paired_sections(old_source, new_source)
    return paired_sections(old, new)


def _section_changes(
    old: Sequence[Record], new: Sequence[Record], pairs: Mapping[int, int], language: Language
) -> Iterator[tuple[str, str]]:
    """Yield each section that differs, with what became of it. Those that are gone come last."""
    moved = moved_sections(pairs.values())
    for index, section in enumerate(new):
        if index not in pairs:
            words = [language.pick(tr="eklendi", en="added")]
            if UNTRANSLATED in section:
                words.append(language.show(_AWAITS_TRANSLATION))
            yield _label(section, language), "; ".join(words)
            continue
        words = list(_differences(old[pairs[index]], section, language))
        if pairs[index] in moved:
            words.append(language.pick(tr="taşındı", en="moved"))
        if words:
            yield _label(section, language), "; ".join(words)
    for index in sorted(set(range(len(old))).difference(pairs.values())):
        yield _label(old[index], language), language.pick(tr="çıkarıldı", en="removed")


def _differences(old: Record, new: Record, language: Language) -> Iterator[str]:
    if UNTRANSLATED in new and UNTRANSLATED not in old:
        yield language.show(_AWAITS_TRANSLATION)
        return
    if UNTRANSLATED in old and UNTRANSLATED not in new:
        yield language.pick(tr="çevrildi", en="translated")
        return
    has_new_heading = old["heading"] != new["heading"]
    is_renamed = has_new_heading and old["title"] != new["title"]
    if is_renamed and (title := shortened(old["title"], _LONGEST_TITLE)):
        yield language.pick(tr=f"adı değişti (eski adı “{title}”)", en=f"renamed from “{title}”")
    elif is_renamed:
        yield language.pick(tr="adı değişti", en="renamed")
    before, after = old.get("only", {}), new.get("only", {})
    differs_in_one_format = any(before[name] != after[name] for name in before.keys() & after)
    has_new_body = old["digest"] != new["digest"] or differs_in_one_format
    if has_new_body or (has_new_heading and not is_renamed):
        yield language.pick(tr="değişti", en="changed")


def _label(section: Record, language: Language) -> str:
    if not section["title"]:  # an earlier title that this reader may not see
        return language.pick(tr="(bir bölüm)", en="(a section)")
    return shortened(f"{section['number']} {section['title']}".strip(), _LONGEST_TITLE)
