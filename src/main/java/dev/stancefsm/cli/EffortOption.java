package dev.stancefsm.cli;

import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.tools.prove.Effort;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** {@code --effort}, and word of how long work is going. */
final class EffortOption {
  private static final long NANOSECONDS_BETWEEN_NEWS = 3_000_000_000L;

  @Option(
      names = "--effort",
      paramLabel = "TIMES",
      converter = Times.class,
      description = "Search so many times as long before giving up; 1 by default.")
  int times = 1;

  private String subject = "";
  private long lastNews;

  Effort effort(Terminal terminal) {
    return Effort.times(
        times,
        percent -> {
          if (System.nanoTime() - lastNews > NANOSECONDS_BETWEEN_NEWS) {
            lastNews = System.nanoTime();
            terminal.warn(
                "Still on " + Words.quote(subject) + ", with " + percent + "% of the effort used.");
          }
        });
  }

  /** Notes that work begins on something. */
  void begin(String what) {
    subject = what;
    lastNews = System.nanoTime();
  }

  static final class Times implements CommandLine.ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      if (!text.matches("[1-9][0-9]{0,3}")) {
        throw new CommandLine.TypeConversionException("an effort is a whole number from 1 to 9999");
      }
      return Integer.valueOf(text);
    }
  }
}
