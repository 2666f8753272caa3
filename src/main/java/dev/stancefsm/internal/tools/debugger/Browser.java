package dev.stancefsm.internal.tools.debugger;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Locale;

/** Opens a page with the desktop's own command; AWT would fight a game's window on macOS. */
public final class Browser {
  public static final String CANNOT_BE_SERVED =
      "the debugger needs the module jdk.httpserver, which this runtime has not loaded:"
          + " give java or jlink the option --add-modules jdk.httpserver";

  private Browser() {}

  /** Is asked before {@link Server} is touched, which cannot even be loaded without its module. */
  public static boolean canBeServed() {
    return ModuleLayer.boot().findModule("jdk.httpserver").isPresent();
  }

  /** Returns whether there was a command to start. */
  public static boolean open(URI address) {
    String system = System.getProperty("os.name", "").toLowerCase(Locale.ROOT);
    List<String> command =
        system.startsWith("windows")
            ? List.of("rundll32", "url.dll,FileProtocolHandler", address.toString())
            : List.of(system.startsWith("mac") ? "open" : "xdg-open", address.toString());
    try {
      new ProcessBuilder(command)
          .redirectOutput(ProcessBuilder.Redirect.DISCARD)
          .redirectError(ProcessBuilder.Redirect.DISCARD)
          .start();
      return true;
    } catch (IOException noDesktop) {
      return false;
    }
  }
}
