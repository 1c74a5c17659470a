"""Khufu, by Don Kirkby: a trick-taking game in which two tiles of your hand are your bid."""
