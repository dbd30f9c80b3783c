"""Sentences that a caption needs for some results only. The page and the paper share them."""

from collections.abc import Mapping, Sequence

from report.scoring.present.cells import system_names
from report.scoring.score.scoreboard import Standings

# In each language; it starts with a space, unless it is empty.
Sentence = Mapping[str, str]

_NOTHING = {"tr": "", "en": ""}


def means(board: Standings, systems: Sequence[str]) -> Sentence:
    """Explain the sign ±, if one of these systems has it."""
    if all(len(board.analyses[name]) == 1 for name in systems):
        return _NOTHING
    return {
        "tr": " ± ile verilen değerler, koşuların ortalaması ve standart sapmasıdır.",
        "en": " A value with ± is the mean over the runs, with their standard deviation.",
    }


def small_numbers(board: Standings, systems: Sequence[str]) -> Sentence:
    """Explain what stands below a group's F1: counts for one run, and ± for several."""
    several = [len(board.analyses[name]) > 1 for name in systems]
    if all(several):
        return means(board, systems)
    if not any(several):
        return {
            "tr": " Küçük sayılar doğru / önerilen aralık sayılarıdır.",
            "en": " The small numbers are right / predicted spans.",
        }
    counts = {
        "tr": " Tek koşusu olan sistemde küçük sayılar doğru / önerilen aralık sayılarıdır.",
        "en": " For a system with one run, the small numbers are right / predicted spans.",
    }
    return {code: text + counts[code] for code, text in means(board, systems).items()}


def macro_types(board: Standings, systems: Sequence[str]) -> Sentence:
    """Say that macro figures take in types that gold lacks, if one of these systems uses any."""
    if not any(map(board.invented_types, systems)):
        return _NOTHING
    in_gold = len(board.types(systems[0])) - len(board.invented_types(systems[0]))
    return {
        "tr": f" Altın etiketlemede {in_gold} tür var. Orada bulunmayan bir tür, onu kullanan "
        "sistemin makro ortalamasına sıfır olarak girer; farklı sayıda tür üzerinden alınan makro "
        "değerler karşılaştırılamaz.",
        "en": f" Gold has {in_gold} {'type' if in_gold == 1 else 'types'}. A type that gold lacks "
        "enters the macro mean of a system that uses it as zero, so macro figures over different "
        "numbers of types cannot be compared.",
    }


def shown_of_all(board: Standings, lead: str, shown: Sequence[str]) -> Sentence:
    """Say which systems a table or a figure shows, if it leaves any out."""
    ranked = board.metrics[lead].ranked
    if len(shown) == len(ranked):
        return _NOTHING
    top = next(place for place, name in enumerate(ranked) if name not in shown)
    tr, en = _highest(board, lead, top)
    below = shown[top:]
    if others := len([name for name in below if name != board.compare]):
        tr += f" ile başka bir ölçütte birinci olan {others} sistem"
        en += f", and {others} more that {'is' if others == 1 else 'are'} first on another metric"
    tr, en = f" {tr} gösterilmiştir.", f" Shown are {en}."
    if board.compare is not None and board.compare in below:
        name = system_names(board)[board.compare]
        tr += f" Öbürleriyle karşılaştırılan {name} sistemi de eklenmiştir."
        en += f" So is {name}, which is compared with the others."
    if any(name not in shown for result in board.metrics.values() for name in result.winners):
        tr += " Birinciliği paylaşan sistemlerin hepsi sığmamıştır."
        en += " There is no room for all the systems that tie for first."
    return {"tr": tr, "en": en}


def planned_pairs(board: Standings) -> Sentence:
    """Say which pairs were tested and counted, if `--compare` chose them."""
    if board.compare is None or board.units.size == 1:
        return _NOTHING
    name, count = system_names(board)[board.compare], len(board.analyses) - 1
    return {
        "tr": f" Yalnızca {name} sistemini içeren çiftler test edilmiştir; Holm düzeltmesi her "
        f"ölçütte {count} çift sayar.",
        "en": f" Only pairs with {name} were tested, so Holm’s adjustment counts {count} on each "
        "metric.",
    }


def pairs_of_all(
    board: Standings,
    lead: str,
    compared: Sequence[str],
    rivals: Sequence[str],
    shown: Sequence[str],
) -> Sentence:
    """Say which of the compared pairs a table shows, if it leaves any out."""
    if board.compare is not None:
        return shown_of_all(board, lead, shown)
    if len(compared) == len(board.analyses):
        return _NOTHING
    tr, en = _highest(board, lead, len(compared))
    tr, en = f" {tr} kendi aralarında karşılaştırılmıştır", f" Shown are the pairs among {en}"
    if rivals:
        count, verb = len(rivals), "is" if len(rivals) == 1 else "are"
        tr += f". Bunların ilki, başka bir ölçütte birinci olan {count} sistemle de eşlenmiştir"
        en += f", and the first of them against {count} more that {verb} first on another metric"
    return {"tr": f"{tr}.", "en": f"{en}."}


def lead_phrase(board: Standings, lead: str) -> Mapping[str, str]:
    """Return what a sentence calls the score on the leading metric."""
    metric = board.all_metrics[lead]
    return {"tr": f"{metric.name['tr']} skoru", "en": metric.english_noun}


def _highest(board: Standings, lead: str, count: int) -> tuple[str, str]:
    score = lead_phrase(board, lead)
    return (
        f"{score['tr']} en yüksek {count} sistem",
        f"the {count} systems with the highest {score['en']}",
    )
