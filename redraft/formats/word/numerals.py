"""Numbers in the forms that Word's lists and notes use. A form not known here is shown in digits."""

from string import ascii_lowercase

_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_HEBREW = dict(
    zip("תשרקצפעסנמלכיטחזוהדגבא", [400, 300, 200, *range(100, 10, -10), *range(10, 0, -1)], strict=True)
)
# After the last sign, these go on with each sign doubled.
_ALPHABETS = {
    "lowerLetter": ascii_lowercase,
    "upperLetter": ascii_lowercase.upper(),
    "russianLower": "абвгдежзиклмнопрстуфхцчшщыэюя",
    "russianUpper": "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫЭЮЯ",
    "arabicAlpha": "أبتثجحخدذرزسشصضطظعغفقكلمنهوي",
    "arabicAbjad": "أبجدهوزحطيكلمنسعفصقرشتثخذضظغ",
    "hebrew2": "אבגדהוזחטיכלמנסעפצקרשת",
    "chicago": "*†‡§",
}
# And these in digits.
_SERIES: dict[str, str | list[str]] = {
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
    "ideographZodiac": "子丑寅卯辰巳午未申酉戌亥",
    "decimalEnclosedCircle": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
    "ganada": "가나다라마바사아자차카타파하",
    "cardinalText": ["One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"],
    "ordinalText": ["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth"],
}
_HAN = "〇一二三四五六七八九"


def numeral(number: int, form: str) -> str:
    if form == "none":
        return ""
    if not 0 < number < 4000:
        return str(number)
    if alphabet := _ALPHABETS.get(form):
        rounds, index = divmod(number - 1, len(alphabet))
        return alphabet[index] * (rounds + 1)
    if number <= len(_SERIES.get(form, "")):
        return _SERIES[form][number - 1]
    if "Counting" in form:
        return _han(number, places="Thousand" in form or form.startswith("japanese"))
    suffix = "th" if number // 10 % 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return {
        "lowerRoman": lambda: _added_up(number, _ROMAN),
        "upperRoman": lambda: _added_up(number, _ROMAN).upper(),
        "hebrew1": lambda: _added_up(number, _HEBREW).replace("יה", "טו").replace("יו", "טז"),
        "decimalZero": lambda: f"{number:02}",
        "ordinal": lambda: f"{number}{suffix}",
    }.get(form, lambda: str(number))()


def _added_up(number: int, signs: dict[str, int]) -> str:
    text = ""
    for sign, worth in signs.items():
        times, number = divmod(number, worth)
        text += sign * times
    return text


def _han(number: int, *, places: bool) -> str:
    digits = [_HAN[int(digit)] for digit in str(number)]
    if number >= 100 and not places:
        return "".join(digits)
    units = ["千", "百", "十", ""][-len(digits) :]
    text = "".join(digit + unit * (digit != "〇") for digit, unit in zip(digits, units, strict=True))
    return text.replace("〇〇", "〇").rstrip("〇").removeprefix("一" if 10 <= number < 20 else "")
