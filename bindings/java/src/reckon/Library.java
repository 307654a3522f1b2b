package reckon;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Finds the native library: where a property says, or else in the jar, or else where the system keeps libraries. */
final class Library {
    private static final String PROPERTY = "reckon.library";

    private Library() {
    }

    static NativeLibrary load() {
        if (Native.POINTER_SIZE != Long.BYTES) {
            throw new UnsatisfiedLinkError("Reckon needs a 64-bit JVM");
        }
        final NativeLibrary library = open();
        final int version = library.getFunction("reckon_abi_version").invokeInt(new Object[0]);
        if (version != CApi.ABI_VERSION) {
            throw new UnsatisfiedLinkError(library.getFile() + " has version " + version
                    + " of Reckon's ABI, but this jar needs version " + CApi.ABI_VERSION);
        }
        return library;
    }

    private static NativeLibrary open() {
        final String chosen = System.getProperty(PROPERTY);
        if (chosen != null) {
            return NativeLibrary.getInstance(Path.of(chosen).toAbsolutePath().toString());
        }
        final String name = System.mapLibraryName("reckon");
        try (InputStream packed = Library.class.getResourceAsStream(Platform.RESOURCE_PREFIX + '/' + name)) {
            return packed == null ? NativeLibrary.getInstance("reckon") : unpack(packed, name);
        } catch (IOException | UnsatisfiedLinkError cause) {
            final Error error = new UnsatisfiedLinkError("Reckon's native library could not be loaded. Give its path"
                    + " with -D" + PROPERTY + "=FILE. The cause: " + cause);
            error.initCause(cause);
            throw error;
        }
    }

    /** The folder is new, and only this user can open it. A loaded library no longer needs its file. */
    private static NativeLibrary unpack(InputStream packed, String name) throws IOException {
        final Path folder = Files.createTempDirectory("reckon").toAbsolutePath();
        final Path file = folder.resolve(name);
        try {
            Files.copy(packed, file);
            return NativeLibrary.getInstance(file.toString());
        } finally {
            Files.deleteIfExists(file);
            Files.delete(folder);
        }
    }
}
