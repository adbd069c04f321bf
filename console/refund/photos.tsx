import { useQuery } from '@tanstack/react-query';
import { Camera, ImageOff } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Refund } from '../../api/client.ts';
import { useAction } from '../ui/action.ts';
import { Button, Dialog } from '../ui/controls.tsx';
import { useDesk } from '../ui/requests.ts';
import { Failure, Notice } from '../ui/states.tsx';
import { counted, t } from '../wording/language.ts';
import { explain, Objection } from '../wording/problems.ts';

const MAX_BYTES = 10 * 1024 * 1024;

/** Fetched with the reader's credentials, since an image's own request cannot carry a customer's token. */
function usePhoto(refundId: string, evidenceId: string): { url?: string; error: Error | null } {
  const desk = useDesk();
  const { data, error } = useQuery({
    queryKey: ['photo', refundId, evidenceId],
    queryFn: () => desk.refunds.photo(refundId, evidenceId),
    staleTime: Number.POSITIVE_INFINITY,
    meta: { fixed: true },
  });
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    if (!data) return undefined;
    const made = URL.createObjectURL(data);
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [data]);
  return { url, error };
}

export function Photo({
  refundId,
  evidenceId,
  name,
}: {
  refundId: string;
  evidenceId: string;
  name: string;
}): ReactNode {
  const { url, error } = usePhoto(refundId, evidenceId);
  const [enlarged, setEnlarged] = useState(false);
  const [unreadable, setUnreadable] = useState(false);
  return (
    <>
      <button type="button" className="photo" aria-label={name} onClick={() => setEnlarged(true)}>
        {unreadable || error ? (
          <ImageOff aria-hidden />
        ) : (
          url && <img src={url} alt="" onError={() => setUnreadable(true)} />
        )}
      </button>
      {enlarged && (
        <Dialog title={name} onClose={() => setEnlarged(false)}>
          <Failure error={error} />
          {unreadable ? (
            <Notice>
              {t('浏览器无法显示这种格式，请下载后查看。', 'This browser cannot show the format. Download it to look.')}
            </Notice>
          ) : (
            url && <img className="enlarged" src={url} alt={name} />
          )}
          {url && (
            <a className="button plain" href={url} download={evidenceId}>
              {t('下载原图', 'Download')}
            </a>
          )}
        </Dialog>
      )}
    </>
  );
}

export function photoName(index: number): string {
  return t(`照片 ${index + 1}`, `Photo ${index + 1}`);
}

export function Photos({ refund }: { refund: Pick<Refund, 'id' | 'evidenceIds'> }): ReactNode {
  if (refund.evidenceIds.length === 0) return null;
  return (
    <div className="row">
      {refund.evidenceIds.map((id, index) => (
        <Photo key={id} refundId={refund.id} evidenceId={id} name={photoName(index)} />
      ))}
    </div>
  );
}

export function PhotoUpload({
  refundId,
  label,
  needed,
}: {
  refundId: string;
  label: string;
  needed?: boolean;
}): ReactNode {
  const desk = useDesk();
  const input = useRef<HTMLInputElement>(null);
  const upload = useAction(async (files: File[]) => {
    const failures: string[] = [];
    for (const file of files) {
      try {
        if (file.size > MAX_BYTES)
          throw new Objection(t('超过 10 MB，请换一张小一些的。', 'It is over 10 MB. Please choose a smaller photo.'));
        await desk.refunds.addPhoto(refundId, file);
      } catch (error) {
        failures.push(t(`“${file.name}”：${explain(error)}`, `“${file.name}”: ${explain(error)}`));
      }
    }
    if (failures.length === 0) return;
    const added = files.length - failures.length;
    const rest = added > 0 ? [t(`其余 ${added} 张已上传。`, `${counted(added, '', 'other photo')} went through.`)] : [];
    throw new Objection([...failures, ...rest].join(' '));
  });
  return (
    <>
      <input
        ref={input}
        type="file"
        accept="image/*"
        multiple
        hidden
        onChange={({ target }) => {
          upload.send([...(target.files ?? [])]);
          // Or choosing the same file again would do nothing.
          target.value = '';
        }}
      />
      <Button
        look={needed ? 'primary' : 'plain'}
        className="wide"
        icon={Camera}
        busy={upload.isPending}
        onClick={() => input.current?.click()}
      >
        {label}
      </Button>
      <Failure error={upload.error} />
    </>
  );
}
