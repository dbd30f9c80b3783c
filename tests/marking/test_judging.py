"""A response is right, wrong, or left to the lecturer."""

from fractions import Fraction

import pytest

from report.marking.judging import Doubt, Verdict, judge
from report.marking.key import KeyAnswer
from report.output.answers import Kind


def key(kind, answer, tolerance, *shown, letters=""):
    exact = None if tolerance is None else Fraction(tolerance)
    return KeyAnswer(Kind(kind), answer, shown, exact, Fraction(1), frozenset(letters))


# A key, and the responses that are right, wrong and left, parted by bars.
CASES = [
    (
        key("number", "65.4", "0.1", "65,4", "65.4"),
        "65,4|65.4|65.3|65,5|+65.40|'65.4|327/5|6.54e1|6,54E+01|6.54 × 10¹|6,54*10^(1)",
        "65.29999999|65.50000001|-65.4|654|0|65.2e0|1.234|70%",
        "65,4 kg|65.4 or 70|about 65|65.4%|65.400|65,4,|6 5|1/0|=A1|#REF!|Mar.65|?|-|nan|1e9999",
    ),
    (
        key("number", "1234", "0.5", "1.234", "1,234"),
        "1234|1 234|1\xa0234|1.234,0|1,234.0|1234.000",
        "1.235|1,2340|12340|1.234.000",
        "1.234|1,234|12.34.5|1234²",
    ),
    (key("number", "1.234", "0.0005", "1,234", "1.234"), "1.2340|1,2342|1.234e0", "1234", "1.234"),
    (key("number", "0.125", "0.0005", "0,125", "0.125"), "0.125|0,125|.125|1/8|%12,5", "125", ""),
    (key("number", "-2.5", "0.05", "−2,5"), "−2,5|-2.5|– 2.5|-5/2", "2.5", "--2.5|(2.5)"),
    (key("number", "12.5", "0.05", "12,5"), "12.5", "46155", "12.May|12.05.2026|46154"),
    (key("number", "25", "0.5", "25"), "25|24.5|25,5", "52", "5²|twenty-five"),
    (key("number", "3", "0.5", "üç", "three"), "3|Three|ÜÇ", "4", "four"),
    (key("number", "1", "0.5", "1"), "1|100%", "2|20%", "65%|1%"),
    (
        key("number", "123456789012", "0.5", "123,456,789,012"),
        "123.456.789.012",
        "1,3E+11",
        "1,23457E+11",
    ),
    (
        key("number", "0.00123", "0.00005", "1,2 × 10⁻³"),
        "1.2 × 10⁻³|1.2e-3|0,0012",
        "1.2e3",
        "10⁻³",
    ),
    # A float's noise does not move the edge, and what the key prints is always right.
    (key("number", repr(0.1 + 0.2), "0.1", "0.3"), "0.2|0.4", "0.19999999999|0.40000000001", ""),
    (key("number", repr(0.575 * 100), "0.5", "58"), "58|57", "58.000001", ""),
    (key("number", "0.3333333333333333", "0", "0.33"), "0.33|0,3333333333333333", "0.34", ""),
    (key("number", "0.0002", None, "< 0,001"), "< 0.001|<0,001|0.0002", "", "0|0.0003|< 0.05"),
    (
        key("percent", "0.654", "0.0005", "%65,4", "65.4%"),
        "%65,4|65.4%|65,4 %|% 65.45|yüzde 65,4|65,4|0.654",
        "%0,654|65.46%|6.54|−%65,4",
        "%65,4%|%",
    ),
    (key("percent", "0.01", "0.005", "%1", "1%"), "1|0.01|%0,99|1.2", "99%|0.3", "0.99"),
    (key("percent", "-0.05", "0.0005", "−%5,0"), "−%5,0|%-5|-5%", "%5", ""),
    (
        key("choices", "a,c", None, "a,c", letters="abcd"),
        "a,c|a, c|c;a|A C|ac|(a), (c)|a) c)|a ve c|a and c",
        "a|a,b,c|b,d",
        "e|a,ç|1,3|bad|a-c|(a) The median|a or c|a/c|,",
    ),
    (
        key("text", "Işık hızı", None, "Işık hızı", "speed of light"),
        "ışık hızı|IŞIK HIZI|Speed  of LIGHT|speedoflight",
        "",
        "isik hizi|light|0",
    ),
    (key("text", "1 2", None, "1 2"), "1  2", "", "12"),
    (key("open", "", None), "", "", "Anything|0"),
]


@pytest.mark.parametrize(("answer", "right", "wrong", "left"), CASES)
def test_responses(answer, right, wrong, left):
    def verdicts(responses):
        return {text: judge(text, answer) for text in responses.split("|") if text}

    assert verdicts(right) == dict.fromkeys(verdicts(right), Verdict.RIGHT)
    assert verdicts(wrong) == dict.fromkeys(verdicts(wrong), Verdict.WRONG)
    assert [text for text, own in verdicts(left).items() if not isinstance(own, Doubt)] == []
    assert judge("", answer) == Verdict.BLANK
