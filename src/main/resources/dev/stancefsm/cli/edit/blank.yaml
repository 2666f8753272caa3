states:
  Start:
