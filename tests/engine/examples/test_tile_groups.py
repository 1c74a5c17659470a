from donimoes_docs.engine.examples.tile_groups import Group, Standing, groups_picture


def test_the_alt_text_names_everything():
    groups = [Group("Seat 1", [Standing(12, 3), Standing(0, 4)], "wins"), Group("Seat 2", [])]
    assert groups_picture(groups).alt == "Seat 1: 12-3 and 04 (wins); Seat 2: no tiles."


def test_many_tiles_wrap_to_fit_a_page():
    one, many = (groups_picture([Group("Seat", [Standing(1, 2)] * n)] * 4) for n in (1, 40))
    assert many.width < 14 and many.height > 8 * one.height
