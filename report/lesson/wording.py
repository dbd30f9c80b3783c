"""The lesson's names in full spelling, and English glosses of its phrases (model-written)."""

from report.language.formats import Language
from report.lesson.experiment.generator import Note
from report.scoring.score.definitions import OUTSIDE

LABEL_NAMES = {
    OUTSIDE: {"tr": "yok", "en": "outside"},
    "olagan": {"tr": "olağan", "en": "routine"},
    "erisilemedi": {"tr": "erişilemedi", "en": "no access"},
    "sayac arizasi": {"tr": "sayaç arızası", "en": "meter fault"},
    "kacak suphesi": {"tr": "kaçak şüphesi", "en": "suspected theft"},
}
SYSTEM_NAMES = {
    "A": {"tr": "öbek düzeyi seçici", "en": "phrase-level selector"},
    "B": {"tr": "belirteç düzeyi seçici", "en": "token-level selector"},
    "C": {"tr": "dar işaretleyici", "en": "narrow marker"},
    "D": {"tr": "hepsini işaretle", "en": "mark everything"},
}
GLOSSES = {
    "okuma normal": "reading normal",
    "okuma normaldi": "reading was normal",
    "sayac erisimi saglandi": "meter access gained",
    "sayaca erisildi": "meter reached",
    "olcum tekrarlandi": "measurement repeated",
    "olcumu yineledik": "we redid the measurement",
    "vana kontrol edildi": "valve checked",
    "vanada sorun yok": "no problem with the valve",
    "kapak temiz": "cover clean",
    "kapakta iz yok": "no marks on the cover",
    "gosterge okunakli": "display legible",
    "gostergede rakam net": "digit clear on the display",
    "abone evde degildi": "customer was not home",
    "abone bulunamadi": "customer not found",
    "erisim saglanamadi": "could not gain access",
    "erisim yok": "no access",
    "kapi zili calismiyor": "doorbell not working",
    "zil calismadi": "bell did not work",
    "bahce kapisi kilitli": "garden gate locked",
    "bahce kapisi kapali": "garden gate shut",
    "bodrum katina inilemedi": "could not get down to the basement",
    "bodrum kilitli": "basement locked",
    "adres bulunamadi": "address not found",
    "adres eksik": "address incomplete",
    "gosterge donmuyor": "dial not turning",
    "gostergede hareket yok": "no movement on the dial",
    "sayac cami kirik": "meter glass broken",
    "sayacin cami catlak": "meter’s glass cracked",
    "rakam okunmuyor": "digit unreadable",
    "rakamlar silik": "digits faded",
    "ibre sabit kalmis": "needle has stood still",
    "ibre kilitli": "needle locked",
    "mekanizma takilmis": "mechanism jammed",
    "mekanizmada takilma": "jam in the mechanism",
    "sayac durmus": "meter has stopped",
    "sayac calismiyor": "meter not working",
    "muhur izi var": "there is a seal mark",
    "muhurde iz goruldu": "mark seen on the seal",
    "muhur kopmus": "seal has come off",
    "muhurler kopuk": "seals broken",
    "baglanti degistirilmis": "connection altered",
    "baglantida degisiklik": "change in the connection",
    "kelepce gevsek": "clamp loose",
    "kelepcede gevseme": "loosening at the clamp",
    "boru ek yeri yeni": "pipe joint is new",
    "boruda yeni ek": "new joint in the pipe",
    "sayac ters takilmis": "meter fitted backwards",
    "sayaci ters takmislar": "they fitted the meter backwards",
    "arac park halinde": "vehicle parked",
    "kapak kirli": "cover dirty",
    "hava yagisli": "weather rainy",
    "adres teyit edildi": "address confirmed",
    "not kisa tutuldu": "note kept short",
    "ikinci ziyaret": "second visit",
    "bahce icinde": "inside the garden",
    "kaldirim uzerinde": "on the pavement",
    "kuzey hatti": "north route",
    "guney hatti": "south route",
    "dogu hatti": "east route",
    "bati hatti": "west route",
    "merkez hatti": "central route",
}


def note_text(note: Note) -> str:
    return ", ".join(note.phrases)


def note_gloss(note: Note) -> str:
    return ", ".join(GLOSSES[phrase] for phrase in note.phrases)


def system_headings(language: Language) -> dict[str, str]:
    return {key: f"{key} · {language.show(name)}" for key, name in SYSTEM_NAMES.items()}
