lesson_files = [
  '1-attractors.lesson',
  '2-settling.lesson',
  '3-learning.lesson',
  '4-semantic-dementia.lesson',
  '5-deep-dyslexia.lesson',
  '6-feedforward.lesson',
  '7-cleanup.lesson',
]
