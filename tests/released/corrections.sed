# Results of a release that were wrong. The tables themselves never change.

# hideouts listed 20,25, which is in the same dead end as 20,29.
/^Caught from only:  A 20,29: 14 /{
s/D 20,25: 38/D 72,18: 46/
n
s/E 72,18: 46/E 79,31: 67/
}
