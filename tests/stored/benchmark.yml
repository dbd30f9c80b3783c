title: Two test sets
sets:
  first:
    gold: gold.conll
    systems: {system: system.conll, perfect: gold.conll}
  second:
    gold: gold.conll
    strict: true
    systems: {system: system.conll}
