package dev.stancefsm.internal.run.recording;

/** Bytes that are not a recording, or not one that can be played any further. */
public final class BadRecording extends RuntimeException {
  public BadRecording(String message) {
    super(message, null, false, false);
  }

  static BadRecording damaged(long offset, String why) {
    return new BadRecording("the recording is damaged near byte " + offset + ": " + why);
  }
}
