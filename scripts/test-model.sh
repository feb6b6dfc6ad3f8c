#!/bin/sh
# Runs the agent against Ollama and llama.cpp on loopback, with a small model that calls tools.
# The servers come from conda-forge and the model from Hugging Face: about 3 GB, kept in MODEL_DIR.
set -eu
dir=${MODEL_DIR:-$PWD/bin/model}
weights=https://huggingface.co/ibm-granite/granite-4.0-350m/resolve/main
mkdir -p "$dir/weights"

# Each has a folder of its own: in one, Ollama crashes on llama.cpp's libraries.
[ -x "$dir/ollama/bin/ollama" ] || micromamba create -qy -p "$dir/ollama" -c conda-forge 'ollama=*=cpu*'
[ -x "$dir/llama/bin/llama-server" ] ||
	micromamba create -qy -p "$dir/llama" -c conda-forge 'llama.cpp=*=cpu*' numpy ml_dtypes safetensors

servers=
# shellcheck disable=SC2086 # a list of process ids
trap 'kill $servers' EXIT
await() {
	until curl -sf -o /dev/null "$1"; do
		kill -0 $! 2>/dev/null || { tail "$2" >&2; exit 1; }
		sleep 1
	done
}

export OLLAMA_HOST=127.0.0.1:21434 OLLAMA_MODELS="$dir/store" OLLAMA_NO_CLOUD=1
ollama() { HOME=$dir "$dir/ollama/bin/ollama" "$@"; }
HOME=$dir "$dir/ollama/bin/ollama" serve >"$dir/ollama.log" 2>&1 &
servers=$!
await "http://$OLLAMA_HOST" "$dir/ollama.log"
if ! ollama show small >/dev/null 2>&1; then
	for file in config.json tokenizer.json tokenizer_config.json special_tokens_map.json model.safetensors; do
		curl -sSfL -o "$dir/weights/$file" "$weights/$file"
	done
	curl -sSfL -o "$dir/template.jinja" "$weights/chat_template.jinja"
	"$dir/llama/bin/python" testdata/model/as_llama.py "$dir/weights"
	cp testdata/model/Modelfile "$dir"
	ollama create small --quantize q8_0 --file "$dir/Modelfile" 2>>"$dir/ollama.log"
	rm "$dir/weights/model.safetensors"
fi

# A model this small may write on until its context is full, so its replies are cut short.
"$dir/llama/bin/llama-server" --host 127.0.0.1 --port 21435 --ctx-size 4096 --parallel 1 --temp 0 --jinja \
	--predict 120 --chat-template-file "$dir/template.jinja" \
	--model "$(ollama show small --modelfile | sed -n 's/^FROM //p')" >"$dir/llama.log" 2>&1 &
servers="$servers $!"
await http://127.0.0.1:21435/health "$dir/llama.log"

RIG_OLLAMA=http://$OLLAMA_HOST/v1 RIG_LLAMA=http://127.0.0.1:21435/v1 \
	go test -tags realmodel -count=1 -timeout 60m -v -run "${1:-TestRealModel}" ./e2e
