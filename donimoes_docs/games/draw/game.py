"""Draw Dominoes: its rules, with its picture, its bot and what a playtest counts."""

from collections.abc import Sequence

from donimoes_docs.engine.game.game import Counts
from donimoes_docs.engine.game.match import totals_of
from donimoes_docs.games.draw import bot, pictures
from donimoes_docs.games.draw.rules import DrawTable, Ending, Rules


class Draw(Rules):
    picture = pictures.picture
    announce = pictures.announce
    greedy = bot.greedy

    def counts(self, hands: Sequence[DrawTable]) -> Counts:
        endings = [Ending.of(hand.hands) for hand in hands]
        at_the_end = sum(ending.score(self.scoring) for ending in endings)
        tallies = {
            "hands": len(hands),
            "tiles drawn from the boneyard": sum(hand.boneyard.taken for hand in hands),
            "passes": sum(hand.passes for hand in hands),
            "points in play": sum(totals_of(hands)) - at_the_end,
            "points at the end of a hand": at_the_end,
        }
        by_opener = [e.winner == hand.opener for e, hand in zip(endings, hands, strict=True)]
        winners = self.winners(totals_of(hands), hands)
        rates = {
            "blocked hands": (sum(all(hand.hands) for hand in hands), len(hands)),
            "hands won by the opener": (sum(by_opener), len(hands)),
            "games won by the first opener": (int(hands[0].opener in winners), 1),
        }
        return Counts(tallies, rates)
