"""What the page asks of Python. `page/api.d.ts` describes each call."""
