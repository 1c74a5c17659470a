"""Pieces as HTML. Each kind has a case here, which calls its macro in `blocks.html`."""

from collections.abc import Iterable
from typing import Any, assert_never

from jinja2 import Environment
from markupsafe import Markup

from donimoes_docs.book import nodes
from donimoes_docs.publish.edition import page_parts
from donimoes_docs.publish.edition.page_parts import Piece, printed
from donimoes_docs.publish.site.view import View

_CARD_SCALE = 0.75
_BOX_SCALE = 0.875
_joined = Markup().join


class HtmlWriter:
    """For one page. It gathers the footnotes that it meets, for `notes`.

    `macros` stand in for those of `blocks.html`.
    """

    def __init__(self, env: Environment, view: View, macros: object = None) -> None:
        self._draw: Any = macros or env.get_template("blocks.html").module
        self._view = view
        self._notes: dict[nodes.Footnote, int] = {}

    def blocks(self, found: Iterable[Piece], *, tight: bool = False, boxed: bool = False) -> Markup:
        return _joined([self._piece(piece, tight, boxed) for piece in found])

    def inlines(self, found: nodes.Inlines, *, in_link: bool = False) -> Markup:
        return _joined([self._inline(inline, in_link) for inline in found])

    def notes(self) -> Any:
        return self._draw.notes([self.blocks(printed(note.blocks)) for note in self._notes])

    def answer_in_place(self, answer: page_parts.Answer) -> Any:
        body, frames = self.blocks(answer.blocks), self._view.frames(answer.player)
        return self._draw.answer_in_place(answer, body, frames)

    def _piece(self, piece: Piece, tight: bool, boxed: bool) -> Any:
        draw = self._draw
        match piece:
            case nodes.Heading():
                return draw.heading(piece, self.inlines(piece.children), self._view.game(piece))
            case nodes.Paragraph():
                return draw.paragraph(piece, self.inlines(piece.children), tight)
            case nodes.Illustration():
                shown = self.inlines(piece.children)
                return draw.illustration(piece, shown, self.inlines(piece.caption))
            case nodes.ItemList():
                items = [self.blocks(printed(i.blocks), tight=piece.tight) for i in piece.items]
                return draw.items(piece, items)
            case nodes.Callout():
                title = self.inlines(piece.title)
                return draw.callout(piece, title, self.blocks(printed(piece.blocks)))
            case nodes.Definitions():
                return draw.definitions([*map(self._definition, piece.entries)])
            case nodes.Quote():
                return draw.quote(self.blocks(printed(piece.blocks)))
            case nodes.Table():
                head, *rows = ([*map(self.inlines, row)] for row in (piece.head, *piece.rows))
                return draw.table(piece, head, rows)
            case nodes.CodeBlock():
                return draw.code(piece.text)
            case nodes.Rule():
                return draw.rule()
            case nodes.PageBreak():
                return ""
            case page_parts.Figure():
                figure = self._figure(piece, _BOX_SCALE if boxed else 1, boxed)
                return figure + draw.actions(self._buttons(piece.posed) + self._in_studio(piece))
            case page_parts.Box():
                body = self.blocks(piece.blocks, boxed=True)
                frames = piece.player and self._view.record(
                    piece.player, [*map(self.inlines, piece.comments)]
                )
                box = draw.box(piece, body, self.inlines(piece.caption), frames)
                quiz = piece.quiz
                buttons = draw.buttons(quiz, self._view.quiz(quiz), None) if quiz else ""
                return box + draw.actions(buttons + self._in_studio(piece))
            case page_parts.Answers():
                return draw.answers(map(self._answer, piece.answers))
            case page_parts.Gallery():
                return draw.gallery(map(self._card, piece.cards))
            case page_parts.Pointer():
                return self._pointer(piece)
            case page_parts.TableOfContents():
                return draw.contents(piece.entries, self._view.href)
            case page_parts.IndexList():
                return draw.index(piece.lines, self._view.href)
            case _:
                assert_never(piece)

    def _inline(self, inline: nodes.Inline, in_link: bool) -> Any:
        draw, href = self._draw, self._view.href
        match inline:
            case nodes.Text():
                return inline.text
            case nodes.Code():
                return draw.styled("code", inline.text)
            case nodes.LineBreak():
                return draw.line_break()
            case nodes.Styled():
                return draw.styled(inline.style, self.inlines(inline.children, in_link=in_link))
            case nodes.Link():
                body = self.inlines(inline.children, in_link=True)
                return draw.link(inline, href(inline.target), body)
            case nodes.Image():
                return draw.image(inline, self._view.source(inline.asset))
            case nodes.InlineTile():
                return draw.tile(str(inline), self._view.tile(inline))
            case nodes.Target():
                return draw.target(inline.anchor)
            case nodes.Footnote():
                is_first = inline not in self._notes
                number = self._notes.setdefault(inline, len(self._notes) + 1)
                return draw.mention(number, is_first, in_link)
            case _:
                assert_never(inline)

    def _figure(self, figure: page_parts.Figure, scale: float, boxed: bool = False) -> Any:
        shown = [
            self._draw.panel(panel, self._view.picture(panel, scale), self.inlines(panel.caption))
            for panel in figure.panels
        ]
        return self._draw.figure(figure, _joined(shown), boxed or len(shown) > 1)

    def _definition(self, entry: nodes.Definition) -> Any:
        term = self.inlines(entry.term)
        meanings = [self.blocks(printed(meaning)) for meaning in entry.meanings]
        return self._draw.definition(entry, term, meanings)

    def _card(self, card: page_parts.Card) -> Any:
        heading, before = self.blocks([card.heading]), self.blocks(card.before)
        board = _joined([before, self._figure(card.board, _CARD_SCALE), self.blocks(card.after)])
        buttons, pointers = self._buttons(card.board.posed), card.pointers
        first = self._pointer(pointers[0], buttons) if pointers else self._draw.actions(buttons)
        return self._draw.card(heading, board, first + self.blocks([*pointers[1:], *card.faults]))

    def _buttons(self, posed: page_parts.PlayableProblem | None) -> Any:
        if not posed:
            return ""
        view = self._view
        rules = view.href(posed.rules) if posed.rules else ""
        return self._draw.buttons(posed, view.problem(posed), view.frames(posed), posed.goal, rules)

    def _in_studio(self, shown: page_parts.Figure | page_parts.Box) -> Any:
        return self._draw.studio_link(href) if (href := self._view.in_studio(shown)) else ""

    def _pointer(self, pointer: page_parts.Pointer, buttons: Any = "") -> Any:
        href, frames = self._view.href(pointer.target), self._view.frames(pointer.player)
        return self._draw.pointer(pointer, href, frames, buttons)

    def _answer(self, answer: page_parts.Answer) -> Any:
        body, faults = self.blocks(answer.blocks), self.blocks(answer.faults)
        back = answer.back and self._view.href(answer.back.target)
        return self._draw.answer(answer, body, back, self._view.frames(answer.player), faults)
