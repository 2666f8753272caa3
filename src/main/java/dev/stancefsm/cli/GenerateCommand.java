package dev.stancefsm.cli;

import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.tools.bindings.GeneratedPackage;
import dev.stancefsm.internal.tools.bindings.JavaNames;
import dev.stancefsm.internal.tools.bindings.SharedTypes;
import dev.stancefsm.internal.tools.check.Folders;
import dev.stancefsm.internal.tools.manifest.ManifestReader;
import dev.stancefsm.problem.Problem;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code stance generate}. */
@Command(
    name = "generate",
    description = "Write typed Java for machines: an interface, its registry, names and sends.")
final class GenerateCommand extends Subcommand {
  @Parameters(
      paramLabel = "MACHINE",
      arity = "1..*",
      description = "Definitions that one registry will serve, or folders of them.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = "--package",
      required = true,
      paramLabel = "P",
      description = "The Java package. Files that were generated there before are replaced.")
  String packageName = "";

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "DIR",
      description = "The root of the sources, below which the package's folder is made.")
  Path output = Path.of("");

  @Option(
      names = "--interface",
      paramLabel = "NAME",
      description = "The interface's name (default: ${DEFAULT-VALUE}).")
  String interfaceName = "Bindings";

  @Option(
      names = "--assets",
      paramLabel = "DIR",
      description =
          "The folder that the game names its files from (default: the one that holds them all).")
  @Nullable Path assets;

  @Mixin Bindings bindings = new Bindings();

  @Override
  int run(Terminal terminal) {
    if (!JavaNames.isPackage(packageName)) {
      terminal.fail(
          "error: "
              + Words.quote(packageName)
              + " cannot be a package. Write one such as com.example.hero.");
      return ExitCode.USAGE;
    } else if (!JavaNames.isInterface(interfaceName)) {
      terminal.fail(
          "error: "
              + Words.quote(interfaceName)
              + " cannot be the interface's name. Write one such as HeroBindings.");
      return ExitCode.USAGE;
    }
    Problems problems = new Problems();
    Catalog given =
        bindings.file == null
            ? Catalog.of(List.of())
            : ManifestReader.read(bindings.file, Disk.DEFAULT, problems);
    List<String> files =
        new ArrayList<>(Folders.expand(paths, Disk::isDefinition, "definitions", problems));
    // A shell's *.yaml brings scenario files and manifests along.
    files.removeIf(file -> Disk.hasExtension(file) && !Disk.isDefinition(file));
    Set<Problem> errors = new LinkedHashSet<>(problems.list());
    Map<String, Model> machines =
        given == null ? Map.of() : SharedTypes.compile(files, given, errors);
    terminal.complain(List.copyOf(errors));
    if (errors.stream().anyMatch(Problem::isError)) {
      return Main.FAILED;
    }
    return machines.isEmpty()
        ? terminal.fail("error: none of these files is a machine with states")
        : write(machines, terminal);
  }

  private int write(Map<String, Model> machines, Terminal terminal) {
    Path from = assets != null ? absolute(assets.toString()) : folderOfAll();
    Map<String, Model> byAssetName = new TreeMap<>();
    for (Map.Entry<String, Model> machine : machines.entrySet()) {
      Path file = absolute(machine.getKey());
      if (!file.startsWith(from)) {
        return terminal.fail(
            "error: " + Words.plain(file + " is not below the folder of assets, " + from));
      }
      for (TriggerDef trigger : machine.getValue().triggers()) {
        if (trigger.fields().size() > 1 && trigger.position().source().isSorted()) {
          terminal.warn(
              Words.plain(trigger.position() + ": warning: ")
                  + "a tool seems to have sorted the fields of "
                  + Words.quote(trigger.name())
                  + ", so check the order in which the game passes them");
        }
      }
      byAssetName.put(
          from.relativize(file).toString().replace(File.separatorChar, '/'), machine.getValue());
    }
    try {
      new GeneratedPackage(packageName, interfaceName, byAssetName)
          .writeTo(output)
          .forEach(change -> terminal.print(Words.plain(change)));
      return Main.FINE;
    } catch (FileAlreadyExistsException foreign) {
      return terminal.fail(
          "error: "
              + Words.plain(foreign.getFile())
              + " is in the way, and was not generated. Move it, or choose another --package or --output.");
    } catch (IOException | InvalidPathException failed) {
      return terminal.fail(
          "error: cannot write below " + Words.plain(output + ": " + failed.getMessage()));
    }
  }

  private Path folderOfAll() {
    Path folder = absolute(paths.get(0));
    while (folder.getParent() != null && !holdsAll(folder)) {
      folder = folder.getParent();
    }
    return folder;
  }

  private boolean holdsAll(Path folder) {
    return Files.isDirectory(folder)
        && paths.stream().allMatch(path -> absolute(path).startsWith(folder));
  }

  private static Path absolute(String path) {
    return Path.of(path).toAbsolutePath().normalize();
  }
}
