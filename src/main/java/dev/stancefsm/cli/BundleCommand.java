package dev.stancefsm.cli;

import dev.stancefsm.internal.compile.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code stance bundle}. */
@Command(
    name = "bundle",
    description =
        "Zip this tool with a small Java runtime, for computers like this one that have no Java.")
final class BundleCommand extends Subcommand {
  /**
   * What the commands and their libraries use. ELK needs XML, and the language server's JSON the
   * last two.
   */
  private static final String MODULES =
      "java.logging,java.xml,jdk.httpserver,java.sql,jdk.unsupported";

  @Parameters(paramLabel = "ZIP", description = "The file to write, which must be new.")
  Path zip = Path.of("");

  @Override
  int run(Terminal terminal) {
    Optional<ToolProvider> jlink = ToolProvider.findFirst("jlink");
    if (jlink.isEmpty()) {
      return terminal.fail("error: this Java has no jlink. Make the bundle with a whole JDK.");
    } else if (Files.exists(zip)) {
      return terminal.fail("error: " + Words.plain(zip + " exists, and bundle overwrites nothing"));
    }
    try {
      Path jar = Path.of(Main.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      if (!jar.toString().endsWith("cli.jar")) {
        return terminal.fail(
            "error: run bundle from the cli jar, which has all the tool's libraries");
      }
      Path scratch = Files.createTempDirectory("stance-bundle");
      try {
        return bundle(jlink.get(), jar, scratch, terminal);
      } finally {
        delete(scratch);
      }
    } catch (IOException | URISyntaxException failed) {
      return terminal.fail("error: cannot write " + Words.plain(zip + ": " + failed));
    }
  }

  private int bundle(ToolProvider jlink, Path jar, Path scratch, Terminal terminal)
      throws IOException {
    Path tool = Files.createDirectory(scratch.resolve("stance"));
    String[] options = {
      "--add-modules",
      MODULES,
      "--strip-java-debug-attributes",
      "--no-header-files",
      "--no-man-pages",
      "--output",
      tool.resolve("runtime").toString()
    };
    if (jlink.run(terminal.err(), terminal.err(), options) != 0) {
      return terminal.fail("error: jlink could not make the runtime");
    }
    Files.copy(jar, tool.resolve("stance-cli.jar"));
    for (String launcher : List.of("stance", "stance.cmd")) {
      try (InputStream script = Objects.requireNonNull(Main.class.getResourceAsStream(launcher))) {
        Files.copy(script, tool.resolve(launcher));
      }
    }
    pack(tool, scratch.resolve("stance.zip"));
    Files.createDirectories(Objects.requireNonNull(zip.toAbsolutePath().getParent()));
    Files.move(scratch.resolve("stance.zip"), zip);
    terminal.print(Words.plain("wrote " + zip + " (" + Files.size(zip) / 1_000_000 + " MB)"));
    return Main.FINE;
  }

  /** Unlike a ZipOutputStream, the zip file system can mark a file as a program. */
  private static void pack(Path tool, Path archive) throws IOException {
    try (FileSystem packed =
            FileSystems.newFileSystem(
                archive, Map.of("create", true, "enablePosixFileAttributes", true));
        Stream<Path> files = Files.walk(tool, FileVisitOption.FOLLOW_LINKS)) {
      for (Path file : files.sorted().toList()) {
        Path entry = packed.getPath("stance", tool.relativize(file).toString().replace('\\', '/'));
        Files.copy(file, entry);
        boolean program = Files.isExecutable(file) || file.endsWith("stance");
        Files.setPosixFilePermissions(
            entry, PosixFilePermissions.fromString(program ? "rwxr-xr-x" : "rw-r--r--"));
      }
    }
  }

  private static void delete(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
