"""Random Python texts: valid ones, and ones that are a slip away from being valid."""

import re

# In these templates, a capital letter stands for a text from the list of that letter. The first two
# of each list end the recursion. Nothing adds parentheses, so precedence is put to the test.
RULES = {
    "E": (
        "N;L;E O E;E O E;E O E O E;E O E O E O E;U E;E if E else E;lambda: E;lambda Q: E;(E);(N := E);"
        "E.N;E(A);E(A, A);E(A, A, A,);E();E[I];E[I, I];E[I,];();(S,);(S, S);[];[S, S];{S};{S, S,};{};"
        "{E: E};{**E, E: E};[E C];(E C);{E C};{E: E C};E(E C);(yield);(yield S, S);(yield from E);"
        "await E;await N(A) ** E;(E # note\n)"
    ),
    "N": "a;b;c;type;match;print;exec;_;größe",
    "L": (
        "1;2.5;0;00;1_0;0x_fF;0o17;0b1;1e-3;1.;.5;3j;99999999999999999999;1e999;None;True;False;...;"
        "'s';\"t\" 'u';b'\\xff';r'\\d\\'';'\\x41\\101\\u00e9\\q';'''a\n'b'''"
    ),
    "O": "+;-;*;/;//;%;@;**;<<;>>;&;|;^;&;^;and;or;<;<=;==;!=;>;>=;in;not in;is;is not",
    "U": "-;not;+;~",
    "A": "N;L;E;E;N=E;*E;**E;N := E",
    "I": "N;:;E;E:E;E::E;:E:;::;*E;N := E",
    "S": "N;L;E;E;*E;*N.N",
    "C": "for N in N;for N, N in N;for T in E;async for T in E;C C;C if E",
    "T": "N;N.N;N[I];N(A).N;(T);(T, T);[T, *T];T, T;*T, T;()",
    "Q": "N;N=L;Q, Q;Q, Q, Q;*;/;*N;**N;N=E;Q,",
    "R": "N;N: N;R, R;R, R, R;N: E = E;*N: E;**N: E;Q",
    "W": "N;N as N;E;E as T;W, W;(W);(W, W,)",
    "P": "N;L;-1;1 + 2j;N.N;P | P;P as N;(P);[P, *N];(P, P);();N(P, k=P);N.N();{L: P, **N};{N.N: P}",
    "B": " pass;\n  pass; N = E",
    "X": (
        "pass;N;E;E;E;S, S;T = E;T = T = S, S;T: E;T: E = E;T += E;T **= yield;return;return S, S;del T;"
        "assert E, E;raise;raise E from E;global N, N;nonlocal N;import N.N as N, N;from . import N;"
        "from ...N.N import (N as N, N,);from N import *;if E:B\nelif E:B\nelse:B;while E:B\nelse:B;"
        "for T in S, S:B;async for T in E:B;with W:B;async with W:B;try:B\nfinally:B;"
        "try:B\nexcept E as N:B\nexcept:B\nelse:B;try:B\nexcept* E:B;@E\ndef N(R) -> E:B;"
        "async def N(R):B;class N:B;class N(A, A):B;match S, S:\n case P if E:B;"
        "match E:\n case P:B\n case P, P:B;N = E \\\n + E"
    ),
}
# Python reads these as we do from 3.13 on.
RECENT_RULES = {
    "E": ";f'F';f\"FF\" 's';f'''F\nF''';rf'\\d{E}'",
    "F": "x;{N};{E};{ E = };{E!r};{E:F};{E!s:>F};{{;}};\\n;\\{N}",
    "G": "N;N: N;G, G;*N;**N;N: E = E;*N = S",
    "X": ";type N = E;type N[G] = E;def N[G](R):B;class N[G](A):B",
}
SLIPS = "( ) [ ] { } , : = * ** . ; ' \" \\ ! := -> as if else for in not lambda 0 1 a".split()
SLIPS += ["", "", "", "\n", "\n ", "\t", "  "]


class Generator:
    def __init__(self, random, is_recent):
        self.random = random
        rules = dict(RULES)
        for letter, more in RECENT_RULES.items() if is_recent else ():
            rules[letter] = rules.get(letter, "") + more
        self.rules = {letter: text.split(";") for letter, text in rules.items()}
        self.letter = re.compile(rf"(?<!\\)[{''.join(self.rules)}]")

    def text(self, letter, depth):
        choices = self.rules[letter]
        is_last = depth <= 0 and letter not in "NLOU"
        template = self.random.choice(choices[:2] if is_last else choices)
        if letter in "NL":
            return template
        return self.letter.sub(lambda found: self.text(found[0], depth - 1), template)

    def with_slip(self, text):
        parts = re.findall(r"\w+|.", text, re.S)
        index = self.random.randrange(len(parts))
        parts[index : index + self.random.randrange(2)] = [self.random.choice(SLIPS)]
        return "".join(parts)
