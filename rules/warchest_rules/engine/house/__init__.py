"""House rules, in every game. Their rows are in `model/house_rules.py`.

which rules hold for whom, and when     `in_force`
price and resource, income              `prices`, `income`
limit and total limit                   `limits`
payment, transfers                      `payments`, `routes`
rows that can never apply               `checks`
a rule said back in plain words         `wording`
a rule that breaks a locked turn        `locked_turns`
"""
