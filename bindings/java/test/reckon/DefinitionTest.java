package reckon;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertTrue;
import static reckon.Fixtures.misused;
import static reckon.Fixtures.refused;
import static reckon.Fixtures.soldier;
import static reckon.Fixtures.soldierText;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.Test;

public final class DefinitionTest {
    private final Definition definition = soldier();

    @Test
    public void theBindingHasEachFunctionOfTheHeaderWithItsParameters() throws IOException {
        final Matcher declared = Pattern.compile("RECKON_API [^(;#]*?(reckon_\\w+)\\(([^)]*)\\)")
                .matcher(Files.readString(Fixtures.ROOT.resolve("bindings/c/include/reckon.h")));
        final Set<String> header = new TreeSet<>();
        while (declared.find()) {
            header.add(declared.group(1) + Arrays.stream(declared.group(2).split(","))
                    .filter(parameter -> !parameter.equals("void")).map(DefinitionTest::widthInC).toList());
        }
        final Set<String> bound = new TreeSet<>(Set.of("reckon_abi_version[]"));
        for (Method method : CApi.class.getDeclaredMethods()) {
            if (Modifier.isNative(method.getModifiers())) {
                bound.add(method.getName() + Arrays.stream(method.getParameterTypes())
                        .map(type -> type.isArray() ? "long" : type.getName()).toList());
            }
        }
        assertEquals(header, bound);
    }

    private static String widthInC(String parameter) {
        final String type = parameter.strip().split(" ")[0];
        if (!parameter.contains("*") && type.matches("u?int32_t|reckon_status|float|double")) {
            return type.matches("float|double") ? type : "int";
        }
        return "long";
    }

    @Test
    public void aMistakeHasItsPlaceAndAMistypedNameASuggestion() {
        refused(ReckonException.Status.BAD_DATA, "größe.toml:9:",
                () -> Definition.parse(soldierText("courage = {}", "courage = { lasy = true }"), "größe.toml"));
        refused(ReckonException.Status.BAD_DATA, "absent.toml", () -> Definition.load(Path.of("absent.toml")));
        refused(ReckonException.Status.BAD_NAME, "did you mean \"health\"", () -> definition.input("helth"));
        misused(IllegalArgumentException.class, "NUL", () -> definition.input("health\0"));
        assertTrue(Definition.libraryVersion().matches("\\d+\\.\\d+\\.\\d+"));
    }

    @Test
    public void listsItsNamesAndDescribesItsInputs() {
        assertEquals("[fire_laser, fire_gun, fetch, hide, idle]", definition.behaviors().toString());
        assertEquals(List.of(definition.kind("sniper")), definition.kinds());
        assertEquals(List.of(definition.set("ranged")), definition.sets());
        assertTrue(definition.priorities().contains(definition.priority("feet")));
        assertTrue(definition.types().contains(definition.type("goto")));
        assertTrue(definition.inputs().contains(definition.input("health")));
        final Group enemies = definition.group("enemies");
        assertTrue(definition.groups().contains(enemies));
        assertEquals(4, enemies.inputs().size());
        assertEquals(Optional.of(enemies), enemies.input("hunts").group());
        assertEquals(Input.ValueType.ID, enemies.input("hunts").type());
        assertEquals(Input.ValueType.DURATION, definition.input("reaction").type());
        assertEquals(List.of("stand", "crouch"), definition.input("stance").values());
        assertEquals("[alarm]", definition.inputs().stream().filter(Input::isLazy).toList().toString());
        assertEquals("[threats]", definition.inputs().stream().filter(Input::isDerived).toList().toString());
        assertTrue(definition.input("flee_at").hasDefault());
        assertFalse(definition.input("health").hasDefault());
    }

    @Test
    public void eachNameHasOneObjectOnAllThreads() {
        final Definition many = Definition.parse("format = 2\n" + IntStream.range(0, 300)
                .mapToObj(i -> "[[behavior]]\nname = 'b" + i + "'\n").collect(Collectors.joining()), "many.toml");
        final CompletableFuture<List<Behavior>> other = CompletableFuture.supplyAsync(many::behaviors);
        assertEquals(many.behaviors(), other.join());
        assertEquals(300, Set.copyOf(other.join()).size());
        assertSame(other.join().get(299), many.behavior("b299"));
    }

    @Test
    public void aParamHasEachFormThatFits() {
        final Behavior laser = definition.behavior("fire_laser");
        assertEquals(new ParamValue(Optional.empty(), OptionalLong.of(3), OptionalDouble.of(3), Optional.empty(),
                Optional.empty()), laser.param(definition.param("burst")));
        assertEquals(Optional.of("laser"), laser.param(definition.param("weapon")).text());
        assertEquals(Optional.of(Duration.ofMillis(1500)), laser.param(definition.param("pause")).duration());
        assertEquals(Optional.of(true), laser.param(definition.param("loud")).flag());
        assertEquals(Optional.empty(), definition.behavior("idle").param(definition.param("loud")).flag());
    }

    @Test
    public void namesOutlastAReloadAndABadOneChangesNothing() throws IOException {
        final Behavior laser = definition.behavior("fire_laser");
        final int revision = definition.revision();
        refused(ReckonException.Status.BAD_DATA, "bad.toml", () -> definition.reloadText("[", "bad.toml"));
        assertEquals(revision, definition.revision());
        definition.reloadText(soldierText("burst = 3", "burst = 4"), "soldier.toml");
        assertEquals(revision + 1, definition.revision());
        assertSame(laser, definition.behavior("fire_laser"));
        assertEquals(OptionalLong.of(4), laser.param(definition.param("burst")).integer());
    }
}
