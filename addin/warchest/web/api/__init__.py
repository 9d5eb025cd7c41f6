"""The web page's host: it answers the calls of `page/api.d.ts`, and `calls.answer` is its door."""
