package example.arena;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class MachinesTest {
  @Test
  void theFilesHaveNoErrorsOrWarningsAndTheirScenariosPass() {
    assertEquals(List.of(), Fighter.REGISTRY.verify(Path.of("machines")));
  }
}
