package dev.stancefsm.examples.platformer.game;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the game has to tell the designer: news for a few seconds, errors until they are mended. */
public final class Notices {
  private static final double NEWS_SECONDS = 4;

  private final Map<String, List<String>> errorsByFile = new LinkedHashMap<>();
  private List<String> news = List.of();
  private double newsAge;

  public List<String> news() {
    return newsAge < NEWS_SECONDS ? news : List.of();
  }

  public List<String> errors() {
    return errorsByFile.values().stream().flatMap(List::stream).distinct().toList();
  }

  public void tell(List<String> lines) {
    news = List.copyOf(lines);
    newsAge = 0;
  }

  public void age(double seconds) {
    newsAge += seconds;
  }

  void broken(String file, List<String> lines) {
    errorsByFile.put(file, List.copyOf(lines));
  }

  void mended(String file) {
    errorsByFile.remove(file);
  }
}
