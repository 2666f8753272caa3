package dev.stancefsm.internal.run.web;

import java.util.List;
import org.teavm.extension.spi.substitution.SubstitutionPolicy;
import org.teavm.extension.spi.substitution.SubstitutionSink;

/**
 * Has TeaVM compile this package's {@code WebX} in place of each class {@code X} that a browser
 * cannot have. TeaVM finds this as a service, so a game has nothing to set up.
 */
public final class Substitutions implements SubstitutionPolicy {
  private static final List<String> CLASSES =
      List.of(
          "dev.stancefsm.internal.run.bytecode.Generator",
          "java.util.concurrent.atomic.AtomicReferenceArray",
          "java.util.concurrent.locks.ReentrantLock");

  @Override
  public void contribute(SubstitutionSink sink) {
    for (String name : CLASSES) {
      sink.selectClasses(name::equals)
          .replacePackage(packageOf(name), packageOf(Substitutions.class.getName()))
          .simpleNamePrefix("Web");
    }
  }

  private static String packageOf(String name) {
    return name.substring(0, name.lastIndexOf('.'));
  }
}
