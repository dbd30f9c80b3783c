"""What was skipped, repaired or converted while reading, worded in both languages."""

from collections.abc import Callable
from dataclasses import dataclass, field

_WORDING = {
    "header": {
        "tr": "Sütun adlarını veren başlık satırı atlandı (satır {line}).",
        "en": "A header row that names the columns was skipped (line {line}).",
    },
    "skipped": {
        "tr": "Yorum ve -DOCSTART- gibi belirteç olmayan {count} satır atlandı; ilki satır {line}.",
        "en": "Skipped lines that hold no token, such as comments and -DOCSTART-: {count}, the "
        "first on line {line}.",
    },
    "token_column": {
        "tr": "Belirteçler {column}. sütundan okundu; ondan önce yalnızca sayılar var.",
        "en": "The tokens were read from column {column}, since only numbers come before it.",
    },
    "document_column": {
        "tr": "Belgeler {column}. sütundaki numaralara göre ayrıldı.",
        "en": "The documents were parted by the numbers in column {column}.",
    },
    "document_lines": {
        "tr": "Her satır bir belgenin etiketleri olarak okundu.",
        "en": "Each line was read as one document’s tags.",
    },
    "trimmed": {
        "tr": "{count} aralığın kenarındaki boşluk kırpıldı; ilki satır {line}.",
        "en": "Spans with white space at an edge, which was trimmed: {count}, the first on line "
        "{line}.",
    },
    "misquoted": {
        "tr": "{count} aralığın konumları, yanında yazan sözcükleri göstermiyor. İlki satır "
        "{line}: “{expected}” yerine “{found}”. Konumlar Unicode kod noktalarını saymalıdır.",
        "en": "Spans whose offsets do not lead to the words that they quote: {count}. The first, "
        "on line {line}, has “{found}” for “{expected}”. Offsets must count code points.",
    },
    "unaccepted": {
        "tr": "Etiketlenirken reddedilen ya da atlanan {count} belge de puanlandı; ilki satır "
        "{line}.",
        "en": "Documents whose answer is “reject” or “ignore”, scored like the others: {count}, "
        "the first on line {line}.",
    },
    "other_layer": {
        "tr": "Altın etiketler {read}. sütundan okundu; {column}. sütunda da başka aralıklar var. "
        "Sütunu --gold-column {column} ya da --gold-column {read} ile seçin.",
        "en": "Gold was read from column {read}, but column {column} has other spans. Choose "
        "with --gold-column {column} or --gold-column {read}.",
    },
    "other_list": {
        "tr": "Altın etiketler “{read}” listesinden okundu; dosyada “{key}” listesi de var. "
        "Yalnızca puanlanacak olanı, “{read}” adıyla bırakın.",
        "en": "Gold was read from “{read}”, but the file has “{key}” too. Keep only the one to "
        "score, as “{read}”.",
    },
    "background": {
        "tr": "Hiç O etiketi yok ve belirteçlerin çoğunu kaplayan “{found}” bir varlık türü "
        "sayıldı. Varlık dışı anlamına geliyorsa {option} verin.",
        "en": "No tag is O, and “{found}”, which covers most tokens, was scored as a type of "
        "entity. If it means outside, pass {option}.",
    },
    "repaired": {
        "tr": "Etiket dizisi {scheme} şemasına uymayan {count} aralık conlleval gibi okunarak "
        "onarıldı; ilki {place}.",
        "en": "Spans that are ill-formed in {scheme} and were repaired as conlleval reads them: "
        "{count}, the first at {place}.",
    },
    "discounted": {
        "tr": "Etiket dizisi {scheme} şemasına uymayan {count} aralık, katı eşleşme istendiği "
        "için varlık skorunda sayılmadı; ilki {place}.",
        "en": "Spans that are ill-formed in {scheme} and earn no strict entity credit: {count}, "
        "the first at {place}.",
    },
    "converted": {
        "tr": "Etiketler {scheme} şemasından altın etiketlemenin {target} şemasına çevrildi.",
        "en": "The tags were converted from {scheme} to gold’s scheme, {target}.",
    },
    "untyped": {
        "tr": "B ve I gibi tek harfli etiketler türsüz aralık önekleri olarak okundu.",
        "en": "Tags of one letter, such as B and I, were read as the prefixes of spans without a "
        "type.",
    },
    "cut": {
        "tr": "Dosyada belge sınırı yok; altın etiketlemenin sınırlarından bölündü.",
        "en": "The file has no document boundaries and was cut at gold’s.",
    },
    "respelt": {
        "tr": "{count} belirtecin yazımı altın etiketlemedekinden farklı; hizalama konuma göre "
        "yapıldı. İlki {place}: “{expected}” yerine “{found}”.",
        "en": "Tokens spelt differently from gold and aligned by position: {count}. The first, "
        "at {place}, is “{found}” for “{expected}”.",
    },
    "numbered": {
        "tr": "İlk sütun belirteçlere değil sıra numaralarına benziyor; örtüşme bu sayılar "
        "üzerinden hesaplandı.",
        "en": "The first column looks like numbering, not tokens; overlap was read on those "
        "numbers.",
    },
    "other_column": {
        "tr": "Etiketler son sütundan okundu; oysa {column}. sütunda önekli etiketler var. "
        "Onları puanlamak için --tag-column {column} verin.",
        "en": "The tags were read from the last column, but column {column} has prefixed tags. "
        "To score those, pass --tag-column {column}.",
    },
    "one_document": {
        "tr": "{count} belirtecin tamamı tek bir belge sayıldı. Birden çok belge varsa aralarına "
        "boş satır koyun; sınırlar skorları etkiler.",
        "en": "All {count} tokens count as one document. If they are several, part them with "
        "blank lines: the boundaries affect the scores.",
    },
    "iob2_beside_iob1": {
        "tr": "Etiketler IOB2 şemasına uyuyor, ama altın etiketleme gibi IOB1 olarak okundu. "
        "IOB1’de I- olması gereken B- etiketleri belirteç doğruluğunda ve katı eşleşmede "
        "yanlış sayılır.",
        "en": "The tags fit IOB2 but were read as IOB1, like gold. A B- where IOB1 has I- counts "
        "as wrong in token accuracy and in strict matching.",
    },
    "foreign_types": {
        "tr": "Altın etiketlemede hiç geçmeyen {count} tür var; ilki “{found}”.",
        "en": "Types that gold never uses: {count}, such as “{found}”.",
    },
    "foreign_classes": {
        "tr": "Belge sınıflarının hiçbiri bir aralık türü değil; bu yüzden belge skoru "
        "yalnızca işaretsiz belgelerde kazanılabilir.",
        "en": "No document label is also a span type, so only unmarked documents can earn "
        "the document score.",
    },
    "no_tokens": {
        "tr": "Belirteçler verilmediği için örtüşme tanımsız.",
        "en": "No tokens were given, so overlap is undefined.",
    },
}
# These may mean that a score is not the one the user wanted.
_WARNINGS = {
    "misquoted",
    "unaccepted",
    "other_layer",
    "other_list",
    "background",
    "respelt",
    "numbered",
    "other_column",
    "one_document",
    "iob2_beside_iob1",
    "foreign_types",
    "foreign_classes",
}


@dataclass(frozen=True)
class Notice:
    kind: str
    source: str
    details: dict[str, str | int] = field(default_factory=dict)

    @property
    def is_warning(self) -> bool:
        return self.kind in _WARNINGS

    def worded(self, language: str, format_count: Callable[[int], str] = "{:,}".format) -> str:
        details = dict(self.details)
        if "count" in details:
            details["count"] = format_count(int(details["count"]))
        return _WORDING[self.kind][language].format(**details)
