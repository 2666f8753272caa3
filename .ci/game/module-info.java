module game {
  requires dev.stancefsm;
}
