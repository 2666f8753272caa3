package dev.stancefsm.cli.lsp;

import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * What a file's analysis was made from, small enough to keep for thousands of files.
 *
 * @param read the checksum of each file that was read
 */
record FileStamps(String file, List<String> manifests, Map<String, Long> read) {
  static long checksum(byte @Nullable [] bytes) {
    if (bytes == null) {
      return -1;
    }
    CRC32C sum = new CRC32C();
    sum.update(bytes);
    return ((long) bytes.length << Integer.SIZE) | sum.getValue();
  }

  boolean holds(Workspace workspace) {
    return manifests.equals(workspace.manifestsFor(file))
        && read.entrySet().stream()
            .allMatch(each -> each.getValue() == checksum(workspace.bytes(each.getKey())));
  }
}
