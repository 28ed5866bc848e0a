"""Signs and units that go with a figure."""

CURRENCIES = frozenset("$ £ € ¥ ₹ US$".split())  # before the figure, with no space
SIGNS_AFTER = frozenset("% ° °C °F ′ ″ ‰".split())  # after it, with no space
# These take no plural; nor does any with a capital or a sign in it, such as kW or m/s.
UNIT_SYMBOLS = frozenset(
    "km kg cm mm ml mg mph ms m g l s h ft lb oz mi yd nm kph rpm hp psi kcal ppm hr min sec".split()
)
