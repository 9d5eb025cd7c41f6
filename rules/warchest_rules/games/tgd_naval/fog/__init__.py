"""Fog of war.

`sight` says what a nation can see, and `known_names` has the names by which it knows those things.
Its orders are judged by these names alone. `namesakes` tells apart two things with one name.
`start` sets all this up for a turn, and `view` makes handouts, news and public reports of it.
"""
