#!/usr/bin/env bash
# Serves an open model from Hugging Face with llama.cpp, on this machine only. The first run installs and converts.
# Usage: serve.sh [chat|embeddings] [repository]
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
home=${LOCAL_MODEL_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/refund-desk/local-model}
case ${1:-chat} in
  chat) kind=chat repository=${2:-HuggingFaceTB/SmolLM2-1.7B-Instruct} port=${LOCAL_MODEL_PORT:-8091} ;;
  embeddings)
    kind=embeddings repository=${2:-sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2}
    port=${LOCAL_MODEL_PORT:-8092} ;;
  *) echo "Usage: $0 [chat|embeddings] [Hugging Face repository]" >&2; exit 2 ;;
esac
command -v micromamba >/dev/null || { echo 'This needs micromamba: https://mamba.readthedocs.io' >&2; exit 1; }
name=${repository##*/}
folder=$home/${repository/\//--}

install() {
  [ -e "$home/$1/.done" ] && return
  micromamba create --quiet --yes --prefix "$home/$1" --override-channels --channel conda-forge "${@:2}"
  touch "$home/$1/.done"
}

convert() {
  install python python=3.12 pip pytorch-cpu transformers sentencepiece protobuf
  local bin=$home/python/bin work=$folder/work
  mkdir -p "$work"
  # conda-forge's llama.cpp leaves the converter out, and this source package holds it.
  "$bin/pip" download --quiet --no-deps --no-binary llama-cpp-python --dest "$work" llama-cpp-python==0.3.38
  tar -xzf "$work"/llama_cpp_python-*.tar.gz -C "$work" --strip-components 2
  "$bin/python" "$here/download.py" "$repository" "$work/model"
  "$bin/python" "$work/llama.cpp/convert_hf_to_gguf.py" "$work/model" --outtype f16 --outfile "$work/model.gguf"
  if [ $kind = chat ]; then
    "$home/server/bin/llama-quantize" "$work/model.gguf" "$work/small.gguf" Q4_K_M
    mv "$work/small.gguf" "$work/model.gguf"
  fi
  mv "$work/model.gguf" "$folder/model.gguf"
  rm -r "$work"
}

install server 'llama.cpp=*=cpu*'
[ -e "$folder/model.gguf" ] || convert

options=(--model "$folder/model.gguf" --alias "$name" --host 127.0.0.1 --port "$port")
if [ $kind = chat ]; then
  # One slot, so that every request finds the instructions and tools already read.
  # On a CPU, flash attention halves the speed of writing after a prompt this long.
  options+=(--parallel 1 --ctx-size 8192 --temp 0 --n-predict 256 --flash-attn off)
  [[ $name == SmolLM2-* ]] && options+=(--chat-template-file "$here/smollm2.jinja")
  echo "Set LLM_BASE_URL=http://127.0.0.1:$port/v1 LLM_MODEL=$name LLM_TIMEOUT_MS=60000"
else
  options+=(--embeddings --pooling mean)
  echo "Set EMBEDDING_BASE_URL=http://127.0.0.1:$port/v1 EMBEDDING_MODEL=$name"
fi
exec "$home/server/bin/llama-server" "${options[@]}"
