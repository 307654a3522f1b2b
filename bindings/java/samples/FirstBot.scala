import java.nio.file.Paths
import reckon.{Brain, Decision, Definition, Senses}
import scala.collection.JavaConverters._

/** The manual's first bot, in Scala. Give it examples/first_bot/guard.toml. */
object FirstBot {
  // The game's side, reduced to what the guard senses.
  final case class Enemy(guid: Long, distance: Double)
  final case class Tick(now: Long, health: Double, enemies: Enemy*)

  val story: List[Tick] = List(
    Tick(0, 100),
    Tick(1000, 100, Enemy(7, 30), Enemy(8, 12)),
    Tick(2000, 70, Enemy(7, 10), Enemy(8, 11)),
    Tick(3000, 60, Enemy(7, 4)),
    Tick(4000, 15, Enemy(7, 2)))

  def main(arguments: Array[String]): Unit = {
    val definition: Definition = Definition.load(Paths.get(arguments(0)))
    val brain = new Brain(definition, 1)
    val senses = new Senses(definition)
    val health = definition.input("health")
    val enemies = definition.group("enemies")
    val distance = enemies.input("distance")

    for (tick <- story) {
      senses.clear()
      senses.set(health, tick.health)
      for (enemy <- tick.enemies) senses.addTarget(enemies, enemy.guid).set(distance, enemy.distance)

      val thought = brain.think(tick.now, senses)
      for (stop <- thought.stopped.asScala) print(tick.now, "stop ", stop.decision)
      for (decision <- thought.started.asScala) print(tick.now, "start", decision)
    }
    List(senses, brain, definition).foreach(_.close())
  }

  private def print(now: Long, verb: String, decision: Decision): Unit = {
    val target = if (decision.target.isPresent) s" on ${decision.target.getAsLong}" else ""
    println(s"$now ms: $verb ${decision.behavior}$target")
  }
}
