"""What each kind of room is, and the places that a key picks from."""

from typing import NamedTuple

# By the number on the face.
KINDS = ("chasm", "water", "corridor", "storage", "martial", "religious", "arcane")
CHASM, WATER, CORRIDOR = range(3)


class Theme(NamedTuple):
    title: str
    detail: str


# By kind. The first is the great hall, which the kind's double makes. Six more are enough for
# the kind's other six faces, so no place appears twice in one dungeon.
_PLACES = (
    """\
The Abyss: Broken pillars ring a drop with no bottom. Something far down breathes.
Whispering Rift: Words spoken here come back an hour later, in another voice.
Bat Gulf: Any light brighter than a candle wakes the roost.
Miners’ Fall: A loaded ore cart hangs over the edge by one wheel.
Smoking Cleft: Hot fumes rise in gusts, strong enough to lift a spread cloak.
Webbed Pit: Old silk spans the dark. One bundle in it is still moving.
Bone Shaft: Ledges below hold what was thrown in, and some of it glints.""",
    """\
The Sunless Lake: A drowned colonnade leads out to a bell that rings under water.
Black Cistern: The water is sweet, and it rises a little every hour.
Eel Pool: Blind white eels gather at any splash. They have been fed before.
Flooded Quarry: A half-carved giant lies just below the surface.
Glowing Grotto: Whatever is dipped here shines green until dawn.
Warm Spring: Steam hides the far side. Someone’s clothes lie folded on a rock.
Wishing Mere: Coins cover the bed. Take one, and you owe its wish.""",
    """\
The Great Stair: Steps wide enough for an army climb between headless statues.
Gallery of Masks: Stone faces line the walls. One is warm.
Chalked Passage: An earlier party’s arrows point the way. Two have been altered.
Echoing Walk: Every footstep sounds twice, except on one hollow slab.
Portcullis Run: A rusty grate hangs overhead, held by a well-gnawed rope.
Lamplighter’s Way: The lamps are full and freshly trimmed. Nobody is about.
Root Tunnel: Roots have split the vault, and they flinch from fire.""",
    """\
The Grand Bazaar: Shuttered stalls fill the aisles. One trader never left.
Wine Vault: Most of the casks are sour. The largest has hinges.
Counting House: The ledgers list a debt in the name of one of the party.
Granary: The rats here keep sentries, and will bargain.
Smugglers’ Cache: Crates marked as candles hold something much heavier.
Cold Larder: Frost furs the hooks. The hams are no more than a week old.
Chandlery: Rope, oil and spikes lie priced beside an honesty box with teeth.""",
    """\
The Throne Room: Captured banners hang over an iron seat. Its guards still stand.
Armoury: Every rack is full but one, whose label has been scratched out.
Barracks: Twelve bunks are made up for inspection. A thirteenth is slept in.
Guard Post: A game of dominoes lies half played beside an alarm gong.
Drill Yard: Straw dummies turn to face whoever draws a blade.
War Room: A sand table shows these very halls, with a pin for each intruder.
Gaol: The cells are locked from the inside.""",
    """\
The High Temple: A veiled idol holds out an empty hand above a spotless altar.
Ossuary: The skulls are shelved by trade, and each will answer one question.
Pilgrims’ Shrine: Worn sandals are heaped before a candle that never shortens.
Vestry: Robes hang ready for a rite, in exactly the party’s sizes.
Oracle’s Cell: A voice behind the grille trades one truth for one secret.
Saint’s Tomb: The lid has been pushed aside from below.
Silent Choir: No sound carries here until someone sings.""",
    """\
The Orrery: Brass planets wheel under the dome, an hour short of an eclipse.
Chained Library: The books strain at their chains as a reader passes.
Alchemist’s Kitchen: One flask is still on the boil, and nearly dry.
Summoning Floor: The salt ring is whole but for one mouse’s track.
Mirror Cabinet: Each glass shows this room on a different day.
Golem Works: A clay figure lacks only the last letter on its brow.
Scrying Chamber: The crystal shows the party from just behind.""",
)


def theme(kind: int, pick: int | None) -> Theme:
    """The kind's great hall for None. Any six picks in a row are different places."""
    great_hall, *others = _PLACES[kind].split("\n")
    return Theme(*(great_hall if pick is None else others[pick % len(others)]).split(": "))
