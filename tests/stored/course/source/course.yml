title:
  tr: İstatistiğe giriş
  en: An introduction to statistics
handouts:
  - week1
  - week2
  - week3

# Every handout inherits the keys below, and can import helpers.py.
macros:
  mean: '\bar{#1}'
