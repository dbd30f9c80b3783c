"""What a library does with a string that it is given, judged by the call's and keyword's names."""

import re
from enum import Enum, auto


class Use(Enum):
    PRINTED = auto()  # as it is, so it can be followed exactly
    LISTED = auto()  # shown by a library, which may keep only its letters
    LABEL = auto()  # of a figure or a table
    MESSAGE = auto()  # of an error, a warning or a log
    DOCSTRING = auto()
    DATA = auto()  # a value, a key or a column's name that the code itself makes
    LOOKUP = auto()  # it picks such data out
    EXPRESSION = auto()  # it names such data, as a query or a model's formula does
    HANDED = auto()  # to a function of which nothing is known
    STEERS = auto()  # another string would give another result
    BRACES = auto()  # a template for `format`
    PERCENT = auto()  # a template for `%`
    FILLED = auto()  # a template of either kind, which a library fills in


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# A method of `str` that gives text again.
TEXT_METHODS = _names(
    """format format_map join upper lower title capitalize casefold center ljust rjust strip lstrip
    rstrip replace expandtabs removeprefix removesuffix"""
)
SPLITTING_METHODS = _names("split rsplit splitlines")
SEARCHING_METHODS = _names("count find rfind index rindex startswith endswith")
# A function that only lays its argument out as text.
TEXT_FUNCTIONS = _names("str repr format fill dedent indent tabulate dumps pformat")
FRAME_METHODS = _names("to_string to_markdown to_html to_latex to_csv")

_PRINTING = _names("print display write")
_SHOWING = _names("Markdown HTML Latex Math JSON Table Cell pprint bar barh pie table")
_LABELLING = re.compile(r".*(?:title|label|legend|caption|text|annotat|ticks|grids).*|Text|set")
_MESSAGE = re.compile(r"warn|warning|info|debug|error|critical|exception|.*(?:Error|Exception)")
_TEMPLATES = _names(
    "StrMethodFormatter FormatStrFormatter set_major_formatter set_minor_formatter set_titles"
)
_MAKING_DATA = _names(
    """append appendleft add extend insert update setdefault fillna where select full repeat tile
    array choice choices sample rename rename_axis set_names set_axis to_frame assign cut qcut
    add_prefix add_suffix add_node add_edge symbols namedtuple rename_categories mask"""
)
_LOOKING_UP = _names(
    """groupby sort_values set_index get get_group pop isin drop dropna drop_duplicates pivot
    pivot_table melt xs nlargest nsmallest value_counts count index remove eq ne explode unstack
    stack reindex merge filter get_level_values get_loc itemgetter"""
)
_PLOTTING = _names("plot errorbar scatter hist boxplot")
_READING_KEYS = _names("rename map replace agg aggregate astype fillna round format")
_STEERING = re.compile(
    r"""open|Path|read_\w+|load\w*|save\w*|to_(?:csv|excel|json|parquet|pickle|datetime)|genfromtxt
    |imread|glob|chdir|system|run|run_\w+_magic|getoutput|getattr|setattr|hasattr|exec|int|float
    |complex|Decimal|Fraction|ord|hash|seed|Random|default_rng|agg|aggregate|apply|transform|corr
    |astype|resample|interpolate|use|set_style|set_theme|set_option|set_[xyz]?scale|[xy]scale
    |set_\w*colou?r|get_cmap|set_cmap|strftime|strptime|DateFormatter|Timestamp|compile|search
    |match|fullmatch|findall|finditer|sub|r?split|contains|startswith|endswith|extract|r?find
    |fit_transform|\w*tokenize|encode|axis|Image""",
    re.VERBOSE,
)
_EXPRESSIONS = _names("query eval ols glm logit probit poisson mixedlm from_formula")

_LABEL_KEYWORD = re.compile(r".*(?:title|label|legend|caption|text|annot|desc|message|msg)s?|s")
_NAME_KEYWORD = re.compile(r".*names?|headers?|columns|index|data|keys|categories|\w+_rep|value")
_LOOKUP_KEYWORDS = _names(
    """x y hue by on left_on right_on subset col row column level id_vars value_vars order hue_order
    col_order row_order values usecols"""
)
_STEERING_KEYWORD = re.compile(
    r""".*colou?rs?|c|cmap|palette|method|how|kind|mode|alternative|aggfunc|func|metric|scoring
    |average|estimator|stat|dtype|encoding|sep|delimiter|decimal|freq|loc|ha|va|marker|linestyle
    |ls|font\w*|sheet_name|file_?name|fname|path""",
    re.VERBOSE,
)
_TEMPLATE_KEYWORDS = _names("fmt autopct float_format formatter formatters")


def use_in_call(function: str, keyword: str, *, is_whole: bool, is_key: bool) -> Use:
    """Return what a call does with a string.

    `is_whole` says that the string is the argument, and not in a list or a dict. `is_key` says
    that it is a key of a dict.
    """
    if is_key and (function in _READING_KEYS or _STEERING_KEYWORD.fullmatch(keyword)):
        return Use.LOOKUP
    if function in _PRINTING:
        return Use.PRINTED if is_whole else Use.LISTED
    if keyword and (use := _use_as_keyword(function, keyword, is_whole)):
        return use
    if function in _EXPRESSIONS:
        return Use.EXPRESSION
    if _STEERING.fullmatch(function):
        return Use.STEERS
    if function in _PLOTTING:
        return Use.LOOKUP if is_whole else Use.LISTED  # a column, or else categories
    if function in _TEMPLATES or function == "format":  # the latter is a Styler's
        return Use.FILLED
    if function in _SHOWING:
        return Use.LISTED
    if _MESSAGE.fullmatch(function):
        return Use.MESSAGE
    if _LABELLING.fullmatch(function):
        return Use.LABEL
    if function in _LOOKING_UP:
        return Use.LOOKUP
    is_class = function[:1].isupper()
    return Use.DATA if is_class or function in _MAKING_DATA or not is_whole else Use.HANDED


def _use_as_keyword(function: str, keyword: str, is_whole: bool) -> Use | None:
    if function == "assign":  # whose keywords are the author's own names
        return Use.DATA
    if keyword in _TEMPLATE_KEYWORDS:
        return Use.FILLED
    if keyword in ("c", "s") and function == "scatter":
        return Use.LOOKUP
    if _STEERING_KEYWORD.fullmatch(keyword):
        return Use.STEERS
    if keyword == "label" and function == "hist":  # which keeps it in an array
        return Use.LISTED
    if _LABEL_KEYWORD.fullmatch(keyword):
        return Use.DATA if keyword == "labels" and function in _MAKING_DATA else Use.LABEL
    if keyword in _LOOKUP_KEYWORDS and (is_whole or keyword not in ("x", "y")):
        return Use.LOOKUP
    if _NAME_KEYWORD.fullmatch(keyword):
        is_lookup = function in _LOOKING_UP and keyword in ("columns", "index", "keys")
        return Use.LOOKUP if is_lookup else Use.DATA
    return None
