/** Game state machines written as data. Begin with the package {@link dev.stancefsm}. */
@SuppressWarnings("requires-automatic") // ELK, LSP4J and TeaVM do not declare their modules.
module dev.stancefsm {
  exports dev.stancefsm;
  exports dev.stancefsm.debugger;
  exports dev.stancefsm.problem;
  exports dev.stancefsm.replay;

  requires com.fasterxml.jackson.core;
  requires com.fasterxml.jackson.databind;
  requires com.fasterxml.jackson.dataformat.csv;
  requires com.fasterxml.jackson.dataformat.yaml;
  requires java.logging;
  requires org.objectweb.asm;
  requires org.yaml.snakeyaml;

  // Only the compiler and the tools need these, so a game's image can do without.
  requires static com.google.gson;
  requires static info.picocli;
  requires static jdk.httpserver;
  requires static org.eclipse.elk.alg.layered;
  requires static org.eclipse.elk.core;
  requires static org.eclipse.elk.graph;
  requires static org.eclipse.emf.common;
  requires static org.eclipse.emf.ecore;
  requires static org.eclipse.lsp4j;
  requires static org.eclipse.lsp4j.jsonrpc;
  requires static org.jspecify;
  requires static teavm.extension.spi;
}
