title:
  tr: İstatistiğe giriş
  en: An introduction to statistics
handouts:
  - week1
  - week2
  # Whatever is listed here is published. Take an exam out until it has been sat.
  - exam

# Every handout inherits the keys below, and can import helpers.py.
macros:
  mean: '\bar{#1}'
