<?xml version="1.0" encoding="utf-8"?>
<feed><item>Первая новость</item></feed>
