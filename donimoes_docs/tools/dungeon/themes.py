"""What each kind of room is, and the places that a key picks from."""

from typing import NamedTuple

from donimoes_docs.messages import Message, in_context

# By the number on the face.
KINDS = (
    in_context("room", "chasm"),
    in_context("room", "water"),
    in_context("room", "corridor"),
    in_context("room", "storage"),
    in_context("room", "martial"),
    in_context("room", "religious"),
    in_context("room", "arcane"),
)
CHASM, WATER, CORRIDOR = range(3)


class Theme(NamedTuple):
    title: str
    detail: str


# By kind, each title and then its detail. The first is the great hall, which the kind's double
# makes. Six more are enough for its other six faces, so no place appears twice in one dungeon.
_PLACES = (
    (
        Message("The Abyss"),
        Message("Broken pillars ring a drop with no bottom. Something far down breathes."),
        Message("Whispering Rift"),
        Message("Words spoken here come back an hour later, in another voice."),
        Message("Bat Gulf"),
        Message("Any light brighter than a candle wakes the roost."),
        Message("Miners’ Fall"),
        Message("A loaded ore cart hangs over the edge by one wheel."),
        Message("Smoking Cleft"),
        Message("Hot fumes rise in gusts, strong enough to lift a spread cloak."),
        Message("Webbed Pit"),
        Message("Old silk spans the dark. One bundle in it is still moving."),
        Message("Bone Shaft"),
        Message("Ledges below hold what was thrown in, and some of it glints."),
    ),
    (
        Message("The Sunless Lake"),
        Message("A drowned colonnade leads out to a bell that rings under water."),
        Message("Black Cistern"),
        Message("The water is sweet, and it rises a little every hour."),
        Message("Eel Pool"),
        Message("Blind white eels gather at any splash. They have been fed before."),
        Message("Flooded Quarry"),
        Message("A half-carved giant lies just below the surface."),
        Message("Glowing Grotto"),
        Message("Whatever is dipped here shines green until dawn."),
        Message("Warm Spring"),
        Message("Steam hides the far side. Someone’s clothes lie folded on a rock."),
        Message("Wishing Mere"),
        Message("Coins cover the bed. Take one, and you owe its wish."),
    ),
    (
        Message("The Great Stair"),
        Message("Steps wide enough for an army climb between headless statues."),
        Message("Gallery of Masks"),
        Message("Stone faces line the walls. One is warm."),
        Message("Chalked Passage"),
        Message("An earlier party’s arrows point the way. Two have been altered."),
        Message("Echoing Walk"),
        Message("Every footstep sounds twice, except on one hollow slab."),
        Message("Portcullis Run"),
        Message("A rusty grate hangs overhead, held by a well-gnawed rope."),
        Message("Lamplighter’s Way"),
        Message("The lamps are full and freshly trimmed. Nobody is about."),
        Message("Root Tunnel"),
        Message("Roots have split the vault, and they flinch from fire."),
    ),
    (
        Message("The Grand Bazaar"),
        Message("Shuttered stalls fill the aisles. One trader never left."),
        Message("Wine Vault"),
        Message("Most of the casks are sour. The largest has hinges."),
        Message("Counting House"),
        Message("The ledgers list a debt in the name of one of the party."),
        Message("Granary"),
        Message("The rats here keep sentries, and will bargain."),
        Message("Smugglers’ Cache"),
        Message("Crates marked as candles hold something much heavier."),
        Message("Cold Larder"),
        Message("Frost furs the hooks. The hams are no more than a week old."),
        Message("Chandlery"),
        Message("Rope, oil and spikes lie priced beside an honesty box with teeth."),
    ),
    (
        Message("The Throne Room"),
        Message("Captured banners hang over an iron seat. Its guards still stand."),
        Message("Armoury"),
        Message("Every rack is full but one, whose label has been scratched out."),
        Message("Barracks"),
        Message("Twelve bunks are made up for inspection. A thirteenth is slept in."),
        Message("Guard Post"),
        Message("A game of dominoes lies half played beside an alarm gong."),
        Message("Drill Yard"),
        Message("Straw dummies turn to face whoever draws a blade."),
        Message("War Room"),
        Message("A sand table shows these very halls, with a pin for each intruder."),
        Message("Gaol"),
        Message("The cells are locked from the inside."),
    ),
    (
        Message("The High Temple"),
        Message("A veiled idol holds out an empty hand above a spotless altar."),
        Message("Ossuary"),
        Message("The skulls are shelved by trade, and each will answer one question."),
        Message("Pilgrims’ Shrine"),
        Message("Worn sandals are heaped before a candle that never shortens."),
        Message("Vestry"),
        Message("Robes hang ready for a rite, in exactly the party’s sizes."),
        Message("Oracle’s Cell"),
        Message("A voice behind the grille trades one truth for one secret."),
        Message("Saint’s Tomb"),
        Message("The lid has been pushed aside from below."),
        Message("Silent Choir"),
        Message("No sound carries here until someone sings."),
    ),
    (
        Message("The Orrery"),
        Message("Brass planets wheel under the dome, an hour short of an eclipse."),
        Message("Chained Library"),
        Message("The books strain at their chains as a reader passes."),
        Message("Alchemist’s Kitchen"),
        Message("One flask is still on the boil, and nearly dry."),
        Message("Summoning Floor"),
        Message("The salt ring is whole but for one mouse’s track."),
        Message("Mirror Cabinet"),
        Message("Each glass shows this room on a different day."),
        Message("Golem Works"),
        Message("A clay figure lacks only the last letter on its brow."),
        Message("Scrying Chamber"),
        Message("The crystal shows the party from just behind."),
    ),
)


def theme(kind: int, pick: int | None) -> Theme:
    """The kind's great hall for None. Any six picks in a row are different places."""
    index = 0 if pick is None else 1 + pick % 6
    return Theme(*_PLACES[kind][2 * index : 2 * index + 2])
