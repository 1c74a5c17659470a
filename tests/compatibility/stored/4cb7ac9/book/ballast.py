"""Ballast: lay a line or throw a tile overboard. Whoever is out first scores the other's pips."""

from dataclasses import dataclass

from donimoes_docs.gamekit import (
    Chain,
    Game,
    Message,
    Move,
    Option,
    Refusal,
    Table,
    Tile,
    chain_scene,
    full_set,
    game_winner,
    noted,
    pips_in,
)


@dataclass(frozen=True)
class Hold(Table):
    line: Chain = Chain()
    overboard: tuple[Tile, ...] = ()


class Ballast(Game):
    NOTATION = ["TILE", "TILE on TILE", "dump TILE"]
    LABELS = {"dump": "throw overboard"}
    fine = Option(2, "What it costs to dump a tile.", (1, 2, 3))

    def deal(self, dealer):
        hands, boneyard = dealer.deal(full_set(6), 4)
        return Hold(hands, boneyard, dealer.first(), (0, 0))

    def moves(self, table):
        return table.line.plays(table.hand) or [Move("dump", tile) for tile in table.hand]

    def play(self, table, move):
        other = 3 - table.seat
        if move[0] == "dump":
            if table.line.plays(table.hand):
                return Refusal("nothing goes overboard while a tile fits")
            after = table.without(move[1]).but(overboard=(*table.overboard, move[1]))
            after = after.scoring(other, self.fine)
        else:
            line = table.line.add(move[0], move[2] if len(move) > 1 else None)
            if isinstance(line, Refusal):
                return line
            after = table.without(move[0]).but(line=line)
        if after.hand:
            return after.next_turn()
        return after.scoring(table.seat, pips_in(after.hands[other - 1])).ended()

    def winners(self, totals, hands):
        return game_winner(totals, 20)

    def picture(self, view):
        note = Message("Overboard: {count}", count=len(view.overboard))
        return noted(chain_scene(view.line), note)
