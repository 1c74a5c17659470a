def test_a_mistyped_command_is_told_the_nearest(donimoes):
    result = donimoes("biuld")
    assert result.exit_code == 2
    assert "No such command 'biuld'" in result.output and "did you mean `build`?" in result.output
