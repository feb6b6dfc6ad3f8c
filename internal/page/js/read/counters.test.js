import assert from "node:assert/strict";
import { test } from "node:test";
import { maskCounters, steady, sumsKey } from "./counters.js";

test("a number that counts or times something may change", () => {
  for (const [before, after] of [
    ["Корзина (1)", "Корзина (2)"],
    ["Осталось 5", "Осталось 4"],
    ["Повторить через 0:59", "Повторить через 0:58"],
    ["Готово 10%", "Готово 90%"],
    ["Итого 990 тенге", "Итого 1 980 тенге"],
    ["только что", "2 минуты назад"],
  ])
    assert.equal(maskCounters(before), maskCounters(after), before);
});

test("a number that names something may not", () => {
  for (const text of ["Заказ № 1041", "Глава 2", "iPhone 15", "Рейс SU-120", "Счёт от 08.03.2026", "ID: 77"]) {
    assert.equal(maskCounters(text), text);
  }
});

test("a bare number is a row's key at its start, after a sign, or if it is long and no amount", () => {
  assert.deepEqual(steady(["12", "Чайник", "3", "№", "7", "104512", "2400", "₽"]), [
    "12",
    "Чайник",
    "#",
    "№",
    "7",
    "104512",
    "#",
    "₽",
  ]);
  assert.deepEqual(steady(["12", "Входящие"], false), ["#", "Входящие"]);
});

test("sums are compared whatever their spaces", () => {
  assert.equal(sumsKey("Оплатить 1\u00A0500 ₽"), sumsKey("Оплатить 1500₽"));
  assert.notEqual(sumsKey("Оплатить 1500 сом"), sumsKey("Оплатить 1600 сом"));
  assert.equal(sumsKey("Показать ещё 20"), "");
});
