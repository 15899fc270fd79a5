"""Small closed sets whose members exclude one another, for what a text names only one of."""

import re

MONTHS = re.findall(
    r"\w+", "January February March April May June July August September October November December"
)
# A starred word has other common senses, so it is only ever a distractor.
_LISTS = """
Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday;
*spring, summer, autumn, winter; hourly, daily, weekly, monthly, annually;
seconds, minutes, hours, days, weeks, months, years; once, twice, three times, four times;
one-third, one-quarter, one-fifth, two-thirds, three-quarters;
one third, one quarter, one fifth, two thirds, three quarters;
hundreds, thousands, millions, billions, trillions;
north, south, east, west; northern, southern, eastern, western;
northeast, northwest, southeast, southwest;
red, blue, green, yellow, *orange, purple, black, white, brown;
solid, liquid, gas, *plasma; solids, liquids, gases, plasmas;
father, brother, uncle, son, cousin, grandfather; mother, sister, aunt, daughter, grandmother;
Venus, Mars, Jupiter, Saturn, Uranus, Neptune;
Africa, Asia, Europe, North America, South America, Antarctica;
Atlantic, Pacific, *Indian, Arctic; Atlantic Ocean, Pacific Ocean, Indian Ocean, Arctic Ocean;
France, Germany, Italy, Spain, Portugal, Austria, Belgium, Switzerland, Poland, Greece, Russia;
England, Scotland, Wales, Ireland; Sweden, Norway, Denmark, Finland, Iceland;
China, Japan, India, Korea, Vietnam, Thailand, Indonesia;
Egypt, Iran, Iraq, Syria, Turkey, Morocco; Kenya, Nigeria, Ethiopia, Ghana, Tanzania;
Brazil, Argentina, Chile, Peru, Colombia, Mexico; Canada, Australia, New Zealand, South Africa;
London, Paris, Berlin, Rome, Madrid, Vienna, Amsterdam, Moscow, Warsaw, Stockholm;
New York, Chicago, Boston, Los Angeles, San Francisco, Philadelphia;
California, Texas, Florida, Virginia, Ohio, Pennsylvania;
English, French, German, Spanish, Italian, Dutch, Portuguese, Russian;
Latin, Greek, Arabic, Hebrew, Sanskrit, Persian; Chinese, Japanese, Korean, Vietnamese;
Christianity, Islam, Judaism, Buddhism, Hinduism;
oxygen, hydrogen, nitrogen, helium, chlorine, carbon dioxide, methane;
iron, copper, gold, silver, zinc, tin, aluminum, nickel;
carbon, sulfur, phosphorus, silicon, iodine; sodium, potassium, calcium, magnesium, lithium;
protons, neutrons, electrons, photons; proton, neutron, electron, photon;
proteins, lipids, carbohydrates, nucleic acids; mammals, birds, reptiles, amphibians, insects;
heart, liver, brain, stomach, pancreas, spleen; physics, chemistry, biology, geology, astronomy
"""
_FAMILIES = [MONTHS, *([name.strip() for name in line.split(",")] for line in _LISTS.split(";"))]
_RELATIVES = {name: family for family in _FAMILIES for name in family}


def relatives(name: str) -> list[str]:
    """The other members of the set that holds `name`, in its own letter case."""
    return [other.lstrip("*") for other in _RELATIVES.get(name, ()) if other != name]
