# Rules for shrinking a game that uses Stance. R8 finds this file in the jar; give it to ProGuard
# with -include.

# The bytecode back end writes classes as the game runs. They extend and call these by name, which a
# shrinker cannot see.
-keep,includedescriptorclasses class
    dev.stancefsm.internal.run.bytecode.**,
    dev.stancefsm.internal.compile.program.**,
    dev.stancefsm.internal.compile.value.** {
  !private <fields>;
  !private <methods>;
}

# EnumMap, EnumSet and valueOf find an enum's constants by reflection.
-keepclassmembers enum dev.stancefsm.**, com.fasterxml.jackson.**, org.yaml.snakeyaml.** {
  public static **[] values();
}

# Annotations that only the compiler reads.
-dontwarn org.jspecify.annotations.**

# The jar lists a service for TeaVM, which no other build has.
-dontwarn org.teavm.**

# These use optional libraries, or parts of the JDK that Android lacks. A game runs without them.
-dontwarn dev.stancefsm.debugger.**
-dontwarn dev.stancefsm.internal.run.bytecode.**
-dontwarn dev.stancefsm.internal.run.web.**
-dontwarn dev.stancefsm.internal.tools.debugger.**
-dontwarn dev.stancefsm.internal.tools.diagram.**

# These use java.beans, java.sql and XML, in code that Stance never runs.
-dontwarn com.fasterxml.jackson.databind.**
-dontwarn org.yaml.snakeyaml.introspector.**
