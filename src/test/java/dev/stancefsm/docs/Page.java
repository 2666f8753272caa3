package dev.stancefsm.docs;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown page of the manual, with its fenced blocks. */
record Page(Path path, String text, List<Block> blocks) {
  record Block(String language, String text) {}

  private static final Pattern FENCE =
      Pattern.compile("^( *)```(\\w*)\\n(.*?)^ *```$", Pattern.DOTALL | Pattern.MULTILINE);

  static List<Page> all() throws IOException {
    List<Page> pages =
        new ArrayList<>(List.of(read(Path.of("README.md")), read(Path.of("CHANGELOG.md"))));
    for (Path file : filesUnder(List.of("docs", "examples"), ".md")) {
      pages.add(read(file));
    }
    return pages;
  }

  static List<Path> filesUnder(List<String> folders, String extension) throws IOException {
    List<Path> found = new ArrayList<>();
    for (String folder : folders) {
      try (Stream<Path> files = Files.walk(Path.of(folder))) {
        files
            .filter(
                file ->
                    file.toString().endsWith(extension)
                        && !file.toString().contains(File.separator + "target" + File.separator))
            .sorted()
            .forEach(found::add);
      }
    }
    return found;
  }

  static Page read(Path path) throws IOException {
    String text = Files.readString(path);
    return new Page(
        path,
        text,
        FENCE
            .matcher(text)
            .results()
            .map(
                match -> new Block(match.group(2), match.group(3).indent(-match.group(1).length())))
            .toList());
  }

  List<String> blocksIn(String language) {
    return blocks.stream()
        .filter(block -> block.language().equals(language))
        .map(Block::text)
        .toList();
  }

  String prose() {
    return FENCE.matcher(text).replaceAll("");
  }

  /** Returns the anchors that GitHub makes of the headings. */
  List<String> anchors() {
    return prose()
        .lines()
        .filter(line -> line.startsWith("#"))
        .map(
            line ->
                line.replaceAll("^#+ ", "")
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("[^\\w\\- ]", "")
                    .replace(' ', '-'))
        .toList();
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
