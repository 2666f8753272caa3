package dev.stancefsm.internal.document;

/** An edit that cannot be made without harm. Its message is for the user. */
public final class EditRefused extends RuntimeException {
  public EditRefused(String message) {
    super(message);
  }

  static EditRefused tangled() {
    return new EditRefused(
        "Nothing was changed, since the edit would change more than was asked. If a value is shared"
            + " through a YAML anchor, change it in the text.");
  }

  static EditRefused missing() {
    return new EditRefused("Nothing was changed, since the file does not spell that out.");
  }
}
