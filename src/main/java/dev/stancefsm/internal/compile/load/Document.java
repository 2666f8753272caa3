package dev.stancefsm.internal.compile.load;

import dev.stancefsm.internal.compile.text.Source;
import java.util.List;

/**
 * A tree and the files that it came from.
 *
 * @param sources the file itself first, then each file that it or a state extends
 */
public record Document(Node root, List<Source> sources) {}
