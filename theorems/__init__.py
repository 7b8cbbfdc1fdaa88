"""The mathematics, one file per topic."""

TOPICS = (
    "induction",
    "equilibria",
    "zermelo",
    "chomp",
    "positions",
    "groups",
    "nimsum",
    "bouton",
    "strategies",
    "grundy",
    "periodicity",
    "wythoff",
    "nim_variants",
)
