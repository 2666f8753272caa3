package dev.stancefsm.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** One thing to measure. Each run of it has a JVM to itself. */
sealed interface Trial {
  /** A time in the trial's unit, and the bytes allocated in it; NaN if they are not counted. */
  record Sample(double time, double bytes) {}

  Sample run() throws IOException, InterruptedException, RunnerException;

  /** A method of {@link Ticks} or {@link Attached}, in nanoseconds for each entity. */
  record Steady(String method, Machine machine, Contender contender, int entities, int threads)
      implements Trial {
    @Override
    public Sample run() throws RunnerException {
      Options options =
          new OptionsBuilder()
              .include(Pattern.quote("." + method) + "$")
              .param("machine", machine.name())
              .param("contender", contender.name())
              .param("entities", Integer.toString(entities))
              .threads(threads)
              .forks(1)
              .jvmArgs("-Xms2g", "-Xmx2g", "-XX:+UseG1GC")
              // The JIT is still at work on the fighter after a second and a half.
              .warmupIterations(machine == Machine.FIGHTER ? 6 : 3)
              .warmupTime(TimeValue.milliseconds(500))
              .measurementIterations(2)
              .measurementTime(TimeValue.milliseconds(400))
              .addProfiler(GCProfiler.class)
              .shouldFailOnError(true)
              .verbosity(VerboseMode.SILENT)
              .build();
      RunResult result = new Runner(options).runSingle();
      return new Sample(
          result.getPrimaryResult().getScore() / entities,
          result.getSecondaryResults().get("gc.alloc.rate.norm").getScore() / entities);
    }
  }

  /** {@link ColdLoad} of the movement machine, in milliseconds: the median of three JVMs. */
  record Cold(String reader, int count) implements Trial {
    @Override
    public Sample run() throws IOException, InterruptedException {
      double[] times = {once(), once(), once()};
      Arrays.sort(times);
      return new Sample(times[1], Double.NaN);
    }

    private double once() throws IOException, InterruptedException {
      return milliseconds(
          ColdLoad.class, reader, "../definitions/movement.yaml", Integer.toString(count));
    }
  }

  /** A chore, in milliseconds. */
  record Once(Chore chore, int count) implements Trial {
    @Override
    public Sample run() throws IOException, InterruptedException {
      return new Sample(
          milliseconds(Chore.class, chore.name(), Integer.toString(count)), Double.NaN);
    }
  }

  /** A command on a shipped file, in milliseconds. */
  record Command(String name, String file) implements Trial {
    @Override
    public Sample run() throws IOException, InterruptedException {
      ProcessBuilder command =
          new ProcessBuilder("../stance", name, "../definitions/" + file)
              .redirectErrorStream(true)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD);
      command.environment().put("JAVA_TOOL_OPTIONS", "-Xmx1g");
      long start = System.nanoTime();
      if (command.start().waitFor() != 0) {
        throw new IOException(this + " failed");
      }
      return new Sample((System.nanoTime() - start) / 1e6, Double.NaN);
    }
  }

  /** Another trial, with the library and the definitions of the commit that {@code run} built. */
  record Released(Trial trial) implements Trial {
    private static final String CLASS_PATH = "java.class.path";

    @Override
    public Sample run() throws IOException, InterruptedException, RunnerException {
      String own = System.getProperty(CLASS_PATH);
      List<String> path = new ArrayList<>();
      path.add("target/released/definitions");
      for (String entry : own.split(File.pathSeparator, -1)) {
        path.add(entry.matches(".*stance-[0-9.]+jar") ? "target/released/stance.jar" : entry);
      }
      // JMH gives its JVMs whatever this property holds.
      System.setProperty(CLASS_PATH, String.join(File.pathSeparator, path));
      try {
        return trial.run();
      } finally {
        System.setProperty(CLASS_PATH, own);
      }
    }
  }

  /** Runs a program that prints nanoseconds, in a new JVM. */
  private static double milliseconds(Class<?> program, String... arguments)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                program.getName()));
    command.addAll(List.of(arguments));
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(program.getSimpleName() + " " + List.of(arguments) + " failed");
    }
    return Long.parseLong(printed.trim()) / 1e6;
  }
}
