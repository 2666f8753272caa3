import static org.objectweb.asm.Opcodes.ACC_BRIDGE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ASM9;

import java.io.FileOutputStream;
import java.io.IOException;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;

/**
 * Cuts a released jar down to the API that a game can see, with no code. {@code mvn verify}
 * compares each build with the result. Run this at a release, and at no other time:
 *
 * <pre>
 * java -cp target/stance-*-cli.jar src/test/api/Baseline.java RELEASED.jar src/test/api/released.jar
 * </pre>
 */
final class Baseline {
  private static final String API = "dev/stancefsm/((debugger|problem|replay)/)?[^/]+\\.class";

  public static void main(String[] arguments) throws IOException {
    Map<String, ClassReader> classes = new TreeMap<>();
    try (ZipFile jar = new ZipFile(arguments[0])) {
      for (ZipEntry entry : jar.stream().filter(each -> each.getName().matches(API)).toList()) {
        ClassReader type = new ClassReader(jar.getInputStream(entry));
        if (isVisible(type.getAccess())) {
          classes.put(type.getClassName(), type);
        }
      }
    }
    try (ZipOutputStream out = new ZipOutputStream(new FileOutputStream(arguments[1]))) {
      for (ClassReader type : classes.values()) {
        String parent = type.getSuperName();
        boolean hiddenParent = parent.startsWith("dev/stancefsm/") && !classes.containsKey(parent);
        ZipEntry entry = new ZipEntry(type.getClassName() + ".class");
        entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0)); // The same bytes at each run.
        out.putNextEntry(entry);
        out.write(outline(type, hiddenParent));
      }
    }
  }

  private static boolean isVisible(int access) {
    return (access & (ACC_PUBLIC | ACC_PROTECTED)) != 0;
  }

  /**
   * A superclass that is not API is left out, since no game can name it. The public methods of a
   * package-private one stay: javac repeats them in the subclass, as bridges.
   */
  private static byte[] outline(ClassReader type, boolean hiddenParent) {
    ClassWriter writer = new ClassWriter(0);
    type.accept(
        new ClassVisitor(ASM9, writer) {
          @Override
          public void visit(
              int version, int access, String name, String generic, String parent, String[] more) {
            if (hiddenParent) {
              generic =
                  generic == null
                      ? null
                      : generic.replaceFirst("L" + parent + "(<[^>]*>)?;", "Ljava/lang/Object;");
              parent = "java/lang/Object";
            }
            super.visit(version, access, name, generic, parent, more);
          }

          @Override
          public FieldVisitor visitField(
              int access, String name, String descriptor, String generic, Object value) {
            return isVisible(access)
                ? super.visitField(access, name, descriptor, generic, value)
                : null;
          }

          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String generic, String[] thrown) {
            int shown = hiddenParent ? access & ~(ACC_BRIDGE | ACC_SYNTHETIC) : access;
            return isVisible(access)
                ? super.visitMethod(shown, name, descriptor, generic, thrown)
                : null;
          }
        },
        ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
    return writer.toByteArray();
  }
}
